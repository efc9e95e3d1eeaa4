# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 1
name: reply
about: Imported from job_1700000000000_0004.
origin: measured
hadoop: 2
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 2
  mapreduce.map.memory.mb: 1024
  mapreduce.map.java.opts: -Xmx200m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx200m
# Settings that no input stated.
assumed: [buffer, threshold, factor, minspills, compress, codec, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, rampup, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation]
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 6, input_records: 1500000, output: 150000000, records: 1500000}
files:
  output_ratio: 1
# The heap that the job's own code keeps, whatever the settings.
memory:
  mapper: 100 MiB
  reducer: 200 MiB
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 1980 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 0.184079
  buffer_per_mb_ms: 0.554397
  read_per_byte_ns: 34.8441
  map_per_record_ns: 5724.38
  collect_per_record_ns: 312.511
  collect_per_byte_ns: 1.52579
  sort_per_compare_ns: 33.2972
  sort_per_miss_ns: 258.978
  overlap_per_record_ns: 441.192
  combine_per_record_ns: 385.093
  write_per_record_ns: 606.808
  write_per_byte_ns: 3.12598
  per_file_ms: 6.43585
  per_segment_ms: 0.104812
  merge_per_record_ns: 163.654
  merge_per_compare_ns: 25.7434
  merge_per_byte_ns: 1.19523
  compress_per_byte_ns: 2.20658
  decompress_per_byte_ns: 0.901019
  reduce_start_s: 0.0063
  fetch_per_segment_ms: 1.83378
  shuffle_per_byte_ns: 1.13694
  reduce_per_record_ns: 586.808
  reduce_per_byte_ns: 1.13694
  output_per_byte_ns: 7.33511
  contention_share: 0.46
  reduce_pace_ratio: 1
# The runs that the costs were fitted to, as changes to the settings above.
evidence:
  timing: tasks
  runs:
    - {}
notes:
  - The 6 maps are taken to be of one size. The job's history would show any skew.
  - 'The input does not state these settings, taken as: buffer 100 MiB, threshold 0.8, factor 10, map-heap 200 MiB. Give the real ones with --ran or --conf.'
