# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 3
name: expand
about: Imported from job_1799076705415_0002.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 512
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 1
  mapreduce.map.memory.mb: 3072
  mapreduce.map.java.opts: -Xmx2458m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1638m
  mapreduce.reduce.shuffle.input.buffer.percent: 0.9
  mapreduce.reduce.input.buffer.percent: 0.6
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: failed
  settings:
    mapreduce.task.io.sort.mb: 512
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 3072
    mapreduce.map.java.opts: -Xmx2458m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1638m
    mapreduce.reduce.shuffle.input.buffer.percent: 0.9
    mapreduce.reduce.input.buffer.percent: 0.6
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 783 MiB, committed_heap: 992 MiB, virtual: 4115 MiB, gc_share: 0.0206}
  reducers: {committed_heap: 709 MiB, committed_heap_bound: 3116 MiB}
  failures:
    - {side: reduce, cause: out_of_heap, attempts: 2}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 4194338, input_records: 61754, output: 144232000, records: 72116}
  - {tasks: 2, input: 4194343, input_records: 61757, output: 144070000, records: 72035}
files:
  framing_bytes: 4
  output_ratio: 1
  job_xml: 294990
# How settings reach the job. JVM flags themselves are never stored.
launch:
  launcher: hadoop-jar
  map_jvm: {flags_in: mapreduce.map.java.opts, other_flags: true, collector: parallel, new_ratio: 1}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true, other_flags: true}
  set_in_code: [buffer, map-container, reduce-container, reduce-heap]
  maybe_final: [vmem-check, vmem-ratio]
cluster:
  tasks_per_core: 1
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 5.45402
  warm_up_s: 0.606581
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.70133
  map_per_record_ns: 260.87
  map_wait_per_record_ns: 0
  collect_per_record_ns: 266.417
  collect_per_byte_ns: 1.20589
  sort_per_compare_ns: 36.2016
  sort_per_miss_ns: 228.635
  overlap_per_record_ns: 196.307
  combine_per_record_ns: 285.92
  write_per_record_ns: 347.124
  write_per_byte_ns: 1.80505
  per_file_ms: 5.13744
  per_segment_ms: 0.0569283
  merge_per_record_ns: 208.274
  merge_per_compare_ns: 15.2735
  merge_per_byte_ns: 1.80505
  compress_per_byte_ns: 1.52735
  decompress_per_byte_ns: 0.666478
  reduce_start_s: 4.87588
  fetch_per_segment_ms: 1.35812
  shuffle_per_byte_ns: 0.729097
  reduce_per_record_ns: 528.953
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 1.4296
  output_per_byte_ns: 6.00433
  contention_share: 0.42
  reduce_pace_ratio: 1
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  reducers_untimed: true
  runs:
    - {}
