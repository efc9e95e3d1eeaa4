# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: nightly
about: Imported from job_1700000000000_0001.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 8
  mapreduce.map.memory.mb: 2048
  mapreduce.map.java.opts: -Xmx300m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1639m
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, codec, slowstart, rampup, file-buffer, block, master-container]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 100
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 8
    mapreduce.map.memory.mb: 2048
    mapreduce.map.java.opts: -Xmx300m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1639m
  shown: [buffer, threshold, factor, combiner, compress, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, heap-ratio, min-allocation, max-allocation, vmem-check, vmem-ratio]
  maps: {peak_physical: 400 MiB, committed_heap: 290 MiB, virtual: 2600 MiB, gc_share: 0.005}
  reducers: {committed_heap: 1400 MiB, gc_share: 0.01}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 128 MiB, input_records: 3145728, output: 300 MiB, records: 3145728}
  - {tasks: 31, input: 128 MiB, input_records: 3145728, output: 300 MiB, records: 3145728}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.125}
  - {tasks: 7, share: 0.125}
files:
  framing_bytes: 2
  output_ratio: 0
  reduce_input_groups: 100663296
  reduce_output_records: 100663296
  job_xml: 119512
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true}
  set_in_code: [reducers, map-heap]
cluster:
  nodes: 2
  node_memory: 8192 MiB
  share: 16384 MiB
  cores: 6.85561
  overhead_seconds: 6
  lag: {maps: -0.333333, reducers: -0.122917, wait_seconds: -76.8654}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 1810 MiB
  seek_ms: 0
  network_per_second: 1970 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 4.32145
  warm_up_s: 9.98812
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 2.54339
  map_per_record_ns: 389.986
  map_wait_per_record_ns: 0
  collect_per_record_ns: 789.153
  collect_per_byte_ns: 3.57196
  sort_per_compare_ns: 186.333
  sort_per_miss_ns: 680.523
  overlap_per_record_ns: 581.481
  combine_per_record_ns: 843
  write_per_record_ns: 861.496
  write_per_byte_ns: 4.47978
  per_file_ms: 12.7501
  per_segment_ms: 0.141285
  merge_per_record_ns: 516.898
  merge_per_compare_ns: 37.9058
  merge_per_byte_ns: 4.47978
  compress_per_byte_ns: 3.79058
  decompress_per_byte_ns: 1.65407
  reduce_start_s: 3.75433
  fetch_per_segment_ms: 2.0678
  shuffle_per_byte_ns: 1.11008
  reduce_per_record_ns: 1210.93
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 3.27279
  output_per_byte_ns: 13.7457
  contention_share: 0.42
  reduce_pace_ratio: 0.22137
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  maps_at_once: 8
  reducers_at_once: 8
  cores_assumed: true
  runs:
    - {}
