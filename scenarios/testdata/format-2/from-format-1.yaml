# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: TeraSort
about: Imported from job_1798776496924_0019.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 4
  mapreduce.map.memory.mb: 1024
  mapreduce.map.java.opts: -Xmx820m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx820m
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 100
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 4
    mapreduce.map.memory.mb: 1024
    mapreduce.map.java.opts: -Xmx820m
    mapreduce.reduce.memory.mb: 1024
    mapreduce.reduce.java.opts: -Xmx820m
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 134217800, input_records: 1342178, output: 136902156, records: 1342178}
  - {tasks: 13, input: 134217723, input_records: 1342177, output: 136902077.538, records: 1342177.231}
  - {tasks: 2, input: 60475900, input_records: 604759, output: 61685418, records: 604759}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.2521595}
  - {tasks: 1, share: 0.2499194}
  - {tasks: 1, share: 0.24964445}
  - {tasks: 1, share: 0.24827665}
files:
  framing_bytes: 2
  output_ratio: 0.961538
  job_xml: 295007
# What the job's own code needs, on your word.
memory:
  mapper: 105 MiB
  reducer: 820 MiB
  map_off_heap: 109 MiB
  reduce_off_heap: 143 MiB
  outdated: true
cluster:
  nodes: 1
  node_memory: 6144 MiB
  share: 4096 MiB
  cores: 2.50881
  maps_per_node: 4
  reducers_per_node: 4
  overhead_seconds: 5.791
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2380 MiB
  seek_ms: 0
  network_per_second: 165 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 7.45796
  warm_up_s: 0
  buffer_per_mb_ms: 0.532933
  read_per_byte_ns: 6.32786
  map_per_record_ns: 1039.58
  map_wait_per_record_ns: 0
  collect_per_record_ns: 476.094
  collect_per_byte_ns: 2.32446
  sort_per_compare_ns: 53.3304
  sort_per_miss_ns: 414.792
  overlap_per_record_ns: 672.133
  combine_per_record_ns: 586.912
  write_per_record_ns: 907.326
  write_per_byte_ns: 4.6741
  per_file_ms: 9.62315
  per_segment_ms: 0.15672
  merge_per_record_ns: 244.703
  merge_per_compare_ns: 38.4926
  merge_per_byte_ns: 1.78716
  compress_per_byte_ns: 3.29937
  decompress_per_byte_ns: 1.34724
  reduce_start_s: 9.74941
  fetch_per_segment_ms: 2.74669
  shuffle_per_byte_ns: 1.70295
  reduce_per_record_ns: 1082.69
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 2.09772
  output_per_byte_ns: 13.5337
  contention_share: 0.810147
  reduce_pace_ratio: 0.390218
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  runs:
    - {}
notes:
  - Maps took 2.8 times their CPU time. That is put down to busy nodes, which slow every phase alike.
