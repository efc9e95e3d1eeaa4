# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 1
name: words
about: Imported from job_1798741385780_0001.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: true
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 4
  mapreduce.map.memory.mb: 1024
  mapreduce.map.java.opts: -Xmx820m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx820m
# Settings that no input stated.
assumed: [minspills, rampup, block]
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 28 MiB, input_records: 1015664, output: 43616471, records: 4077888}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.2513023705}
  - {tasks: 2, share: 0.249978994}
  - {tasks: 1, share: 0.2487396414}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 0.000142456658
  exponent: 0.894481583
  widening: 0.05300400133
  unevenness: 0.596851
files:
  output_ratio: 0.7832
# The heap that the job's own code keeps, whatever the settings.
memory:
  mapper: 404 MiB
  reducer: 504 MiB
  survived: true
cluster:
  nodes: 1
  node_memory: 1024 MiB
  share: 1024 MiB
  maps_per_node: 1
  reducers_per_node: 1
  overhead_seconds: 0.851
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 1850 MiB
  seek_ms: 0
  network_per_second: 180 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 0.16643
  buffer_per_mb_ms: 0.550299
  read_per_byte_ns: 0.641279
  map_per_record_ns: 105.353
  collect_per_record_ns: 178.064
  collect_per_byte_ns: 0.869373
  sort_per_compare_ns: 19.5523
  sort_per_miss_ns: 152.074
  overlap_per_record_ns: 251.385
  combine_per_record_ns: 309.109
  write_per_record_ns: 371.677
  write_per_byte_ns: 1.9147
  per_file_ms: 3.94203
  per_segment_ms: 0.0641988
  merge_per_record_ns: 100.24
  merge_per_compare_ns: 15.7681
  merge_per_byte_ns: 0.732092
  compress_per_byte_ns: 1.35155
  decompress_per_byte_ns: 0.551885
  reduce_start_s: 0.00544334
  fetch_per_segment_ms: 1.00502
  shuffle_per_byte_ns: 0.623114
  reduce_per_record_ns: 674.932
  reduce_per_byte_ns: 1.30768
  output_per_byte_ns: 8.43665
  contention_share: 0.46
  reduce_pace_ratio: 1.24511
# The runs that the costs were fitted to, as changes to the settings above.
evidence:
  timing: phases
  runs:
    - {mapreduce.task.io.sort.mb: 12}
    - {}
