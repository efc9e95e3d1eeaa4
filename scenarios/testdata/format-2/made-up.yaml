# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: aggregation
about: Sums of clicks over two million fixed keys, with a combiner.
origin: made-up
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: true
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 20
  mapreduce.map.memory.mb: 1536
  yarn.scheduler.minimum-allocation-mb: 512
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 160, input: 256 MiB, input_records: 2000000, output: 480000000, records: 24000000}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 200000000
  exponent: -100
files:
  output_ratio: 1
# What the job's own code needs, on your word.
memory:
  mapper: 250 MiB
  reducer: 300 MiB
# How settings reach the job. JVM flags themselves are never stored.
launch:
  reduce_jvm: {derived_container: true}
cluster:
  tasks_per_core: 1
# What one task gets of the disk and the network.
hardware:
  name: ssd
  disk_per_second: 250 MiB
  seek_ms: 0.2
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 3.40635
  warm_up_s: 0.600789
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 2.0159
  map_per_record_ns: 309.105
  map_wait_per_record_ns: 0
  collect_per_record_ns: 248.448
  collect_per_byte_ns: 1.12455
  sort_per_compare_ns: 35.0852
  sort_per_miss_ns: 209.081
  overlap_per_record_ns: 183.067
  combine_per_record_ns: 271.205
  write_per_record_ns: 327.374
  write_per_byte_ns: 1.70235
  per_file_ms: 4.84514
  per_segment_ms: 0.0536894
  merge_per_record_ns: 196.425
  merge_per_compare_ns: 14.4045
  merge_per_byte_ns: 1.70235
  compress_per_byte_ns: 1.44045
  decompress_per_byte_ns: 0.628559
  reduce_start_s: 3.40635
  fetch_per_segment_ms: 1.23975
  shuffle_per_byte_ns: 0.665551
  reduce_per_record_ns: 482.851
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 1.305
  output_per_byte_ns: 5.48101
  contention_share: 0.42
  reduce_pace_ratio: 1
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  reducers_untimed: true
  runs:
    - {}
