# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: console
about: Imported from job_1798781619242_0001.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 3
  mapreduce.map.memory.mb: 1024
  mapreduce.reduce.memory.mb: 1024
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [buffer, threshold, factor, minspills, compress, codec, map-heap, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, rampup, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 100
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 3
    mapreduce.map.memory.mb: 1024
    mapreduce.reduce.memory.mb: 1024
  shown: [combiner, reducers, map-container, reduce-container]
  maps: {peak_physical: 258 MiB, committed_heap: 134 MiB, committed_heap_bound: 172 MiB, virtual: 2612 MiB, gc_share: 0.002}
  reducers: {peak_physical: 161 MiB, committed_heap: 134 MiB, committed_heap_bound: 1030 MiB, virtual: 2617 MiB, gc_share: 0.00425}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 18, input: 4, input_records: 1, output: 2000000, records: 20000}
files:
  framing_bytes: 2
  output_ratio: 0
  reduce_input_groups: 20000
cluster:
  share: 4096 MiB
  tasks_per_core: 1.03385
  overhead_seconds: 8.61
  handover_seconds: 1
  lag: {maps: -0.0576009, reducers: 0.228953, wait_seconds: -8.75055}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 1.44028
  warm_up_s: 0.315111
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 0.96487
  map_per_record_ns: 147.947
  map_wait_per_record_ns: 21601600000
  collect_per_record_ns: 122.166
  collect_per_byte_ns: 0.55296
  sort_per_compare_ns: 16.6653
  sort_per_miss_ns: 102.917
  overlap_per_record_ns: 90.0167
  combine_per_record_ns: 128.65
  write_per_record_ns: 161.606
  write_per_byte_ns: 0.84035
  per_file_ms: 2.39177
  per_segment_ms: 0.0265034
  merge_per_record_ns: 96.9635
  merge_per_compare_ns: 7.11065
  merge_per_byte_ns: 0.84035
  compress_per_byte_ns: 0.711065
  decompress_per_byte_ns: 0.310283
  reduce_start_s: 1.3903
  fetch_per_segment_ms: 0.609415
  shuffle_per_byte_ns: 0.327159
  reduce_per_record_ns: 404.7
  reduce_wait_per_record_ns: 125.809
  reduce_per_byte_ns: 1.09378
  output_per_byte_ns: 4.5939
  contention_share: 0.42
  reduce_pace_ratio: 1.05083
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 4
  reducers_at_once: 3
  cores_assumed: true
  inferred: true
  runs:
    - {}
# What was guessed in reading the run.
caveats:
  - {code: equal_maps, figures: [18]}
