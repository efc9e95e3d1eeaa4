# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 1
name: mapred-site
origin: stand-in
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
  mapreduce.reduce.java.opts: -Xmx200m
# Settings that no input stated.
assumed: [buffer, factor, combiner, minspills, compress, codec, reducers, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, rampup, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation]
# Settings that a job may not change.
final: [threshold]
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 128 MiB, input_records: 1342178, output: 128 MiB, records: 1342178}
files:
  output_ratio: 1
# The heap that the job's own code keeps, whatever the settings.
memory:
  mapper: 100 MiB
  reducer: 200 MiB
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm:
    flags_in: mapreduce.map.java.opts
    has_xmx: true
    other_flags: true
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2048 MiB
  seek_ms: 0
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
notes:
  - 'The input does not state these settings, taken as: buffer 100 MiB, factor 10. Give the real ones with --ran or --conf.'
warnings:
  - A configuration says nothing of any job, so only its safety is judged; the times are of a stand-in that sorts one block. To tune a job, give its counters or history, and this file with --conf.
