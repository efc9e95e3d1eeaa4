# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 1
name: weblogs
about: Imported from job_1700000000000_0016.
origin: measured
hadoop: 2
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 1
  mapreduce.map.memory.mb: 1024
  mapreduce.map.java.opts: -Xmx200m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx724m
# Settings that no input stated.
assumed: [buffer, factor, minspills, compress, codec, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, rampup, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation]
# Settings that a job may not change.
final: [threshold]
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 3, input: 128 MiB, input_records: 1169422, output: 69777271.899, records: 1163707.568}
  - {tasks: 1, input: 102346816, input_records: 891735, output: 53208184.3, records: 887377.29}
files:
  framing_bytes: 2.000000003
  output_ratio: 1
# The heap that the job's own code keeps, whatever the settings.
memory:
  mapper: 100 MiB
  reducer: 724 MiB
  map_off_heap: 56 MiB
  reduce_off_heap: 56 MiB
  survived: true
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm:
    flags_in: mapreduce.map.java.opts
    has_xmx: true
    other_flags: true
  ignores_flags: true
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2030 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 42.9134
  buffer_per_mb_ms: 0.554437
  read_per_byte_ns: 228.762
  map_per_record_ns: 37582.3
  collect_per_record_ns: 2564.24
  collect_per_byte_ns: 12.5195
  sort_per_compare_ns: 272.608
  sort_per_miss_ns: 2120.28
  overlap_per_record_ns: 3620.1
  combine_per_record_ns: 3163.51
  write_per_record_ns: 4977.58
  write_per_byte_ns: 25.6421
  per_file_ms: 52.7925
  per_segment_ms: 0.859763
  merge_per_record_ns: 1342.44
  merge_per_compare_ns: 211.17
  merge_per_byte_ns: 9.80432
  compress_per_byte_ns: 18.1003
  decompress_per_byte_ns: 7.39095
  reduce_start_s: 29.3329
  fetch_per_segment_ms: 14.5847
  shuffle_per_byte_ns: 9.04249
  reduce_per_record_ns: 1700.63
  reduce_per_byte_ns: 3.29497
  output_per_byte_ns: 21.2579
  contention_share: 0.933186
  reduce_pace_ratio: 0.486767
# The runs that the costs were fitted to, as changes to the settings above.
evidence:
  timing: tasks
  runs:
    - {}
notes:
  - The input is taken to be full blocks and one last split, which agrees with the bytes read and the records spilled.
  - Maps took 8.1 times their CPU time. That is put down to busy nodes, which slow every phase alike.
  - 'The input does not state these settings, taken as: buffer 100 MiB, factor 10. Give the real ones with --ran or --conf.'
