# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 1
name: skewed
about: Log files that cannot be split, a few of them huge, and one hot key.
origin: made-up
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 40
  mapreduce.map.memory.mb: 2048
  mapreduce.map.java.opts: -Xmx1639m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1639m
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 2, input: 900 MiB, input_records: 26843546, output: 6144 MiB, records: 26843546}
  - {tasks: 18, input: 120 MiB, input_records: 3495253, output: 800 MiB, records: 3495253}
  - {tasks: 280, input: 18 MiB, input_records: 524288, output: 120 MiB, records: 524288}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.12}
  - {tasks: 39, share: 0.022564102564102566}
files:
  output_ratio: 1
# The heap that the job's own code keeps, whatever the settings.
memory:
  mapper: 300 MiB
  reducer: 500 MiB
cluster:
  nodes: 8
  node_memory: 24576 MiB
  cores: 12
  overhead_seconds: 10
# What one task gets of the disk and the network.
hardware:
  name: ssd
  disk_per_second: 250 MiB
  seek_ms: 0.2
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 2.6
  buffer_per_mb_ms: 0.55
  read_per_byte_ns: 1.4
  map_per_record_ns: 230
  collect_per_record_ns: 170
  collect_per_byte_ns: 0.83
  sort_per_compare_ns: 18
  sort_per_miss_ns: 140
  overlap_per_record_ns: 240
  combine_per_record_ns: 210
  write_per_record_ns: 330
  write_per_byte_ns: 1.7
  per_file_ms: 3.5
  per_segment_ms: 0.057
  merge_per_record_ns: 89
  merge_per_compare_ns: 14
  merge_per_byte_ns: 0.65
  compress_per_byte_ns: 1.2
  decompress_per_byte_ns: 0.49
  reduce_start_s: 2.5063
  fetch_per_segment_ms: 1
  shuffle_per_byte_ns: 0.62
  reduce_per_record_ns: 320
  reduce_per_byte_ns: 0.62
  output_per_byte_ns: 4
  contention_share: 0.46
  reduce_pace_ratio: 1
# The runs that the costs were fitted to, as changes to the settings above.
evidence:
  timing: none
