# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798866104126_0005.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 1
  mapreduce.map.memory.mb: 4096
  mapreduce.map.java.opts: -Xmx3277m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1024m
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
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 4096
    mapreduce.map.java.opts: -Xmx3277m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1024m
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 319 MiB, committed_heap: 458 MiB, virtual: 5127 MiB, gc_share: 0.0129}
  reducers: {peak_physical: 460 MiB, committed_heap: 454 MiB, virtual: 2795 MiB, gc_share: 0.0104}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 2000000, output: 100000000, records: 2000000}
  - {tasks: 2, input: 100, input_records: 2000000, output: 100000000, records: 2000000}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
files:
  framing_bytes: 2
  output_ratio: 0
  job_xml: 294698
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, other_flags: true, collector: parallel}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true, other_flags: true, collector: parallel, new_ratio: 1}
  maybe_final: [vmem-check, vmem-ratio]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 1.07972
  overhead_seconds: 10.704
  handover_seconds: 0.341
  stagger_seconds: 0.028
  lag: {maps: 0.0692217, reducers: 0.00731051, wait_seconds: -0.816031}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 2.31566
  warm_up_s: 0.404347
  buffer_per_mb_ms: 0.28
  read_per_byte_ns: 1.21311
  map_per_record_ns: 199.296
  map_wait_per_record_ns: 0
  collect_per_record_ns: 156.284
  collect_per_byte_ns: 0.729326
  sort_per_compare_ns: 22.2397
  sort_per_miss_ns: 138.811
  overlap_per_record_ns: 121.554
  combine_per_record_ns: 173.301
  write_per_record_ns: 205.147
  write_per_byte_ns: 1.11121
  per_file_ms: 3.24816
  per_segment_ms: 0.0350459
  merge_per_record_ns: 119.669
  merge_per_compare_ns: 9.40256
  merge_per_byte_ns: 1.28217
  compress_per_byte_ns: 0.940256
  decompress_per_byte_ns: 0.410293
  reduce_start_s: 2.05936
  fetch_per_segment_ms: 0.800307
  shuffle_per_byte_ns: 0.404366
  reduce_per_record_ns: 146.231
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.244559
  output_per_byte_ns: 0.88243
  contention_share: 0.43
  reduce_pace_ratio: 0.960759
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 2
  reducers_at_once: 1
  unrest: 0.150079
  runs:
    - {}
