# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 1
name: map
about: Imported from job_1700000000000_0007.
origin: measured
hadoop: 2
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 1
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: true
  mapreduce.map.output.compress.codec: org.apache.hadoop.io.compress.Lz4Codec
  mapreduce.job.reduces: 5
  mapreduce.map.memory.mb: 1024
  mapreduce.map.java.opts: -Xmx287m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx200m
# Settings that no input stated.
assumed: [factor, minspills, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, rampup, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation]
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input_records: 15000, output: 1260000, records: 15000}
files:
  output_ratio: 1
# The heap that the job's own code keeps, whatever the settings.
memory:
  mapper: 286 MiB
  reducer: 200 MiB
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 1940 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 2.65119
  buffer_per_mb_ms: 0.575895
  read_per_byte_ns: 48.5361
  map_per_record_ns: 7973.79
  collect_per_record_ns: 5881.89
  collect_per_byte_ns: 28.7175
  sort_per_compare_ns: 635.185
  sort_per_miss_ns: 4940.32
  overlap_per_record_ns: 8303.85
  combine_per_record_ns: 7280.51
  write_per_record_ns: 12371.8
  write_per_byte_ns: 63.7337
  per_file_ms: 131.216
  per_segment_ms: 2.13695
  merge_per_record_ns: 3336.65
  merge_per_compare_ns: 524.866
  merge_per_byte_ns: 24.3688
  compress_per_byte_ns: 44.9885
  decompress_per_byte_ns: 18.3703
  reduce_start_s: 0.0063
  fetch_per_segment_ms: 34.6691
  shuffle_per_byte_ns: 21.4949
  reduce_per_record_ns: 11094.1
  reduce_per_byte_ns: 21.4949
  output_per_byte_ns: 138.676
  contention_share: 0.46
  reduce_pace_ratio: 1
# The runs that the costs were fitted to, as changes to the settings above.
evidence:
  timing: phases
  runs:
    - {}
notes:
  - 'The input does not state these settings, taken as: factor 10, map-container 1024 MiB, map-heap 287 MiB. Give the real ones with --ran or --conf.'
warnings:
  - This is one map of the job. Others may be larger; the job's history has them all.
