# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 3
name: sessions
about: A sort by long, skewed keys, from the history of a run on Hadoop 3.4.2 and YARN.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: true
  mapreduce.map.output.compress.codec: org.apache.hadoop.io.compress.Lz4Codec
  mapreduce.job.reduces: 3
  mapreduce.map.memory.mb: 1024
  mapreduce.map.java.opts: -Xmx820m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx820m
  yarn.nodemanager.vmem-check-enabled: false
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
    mapreduce.map.output.compress: true
    mapreduce.map.output.compress.codec: org.apache.hadoop.io.compress.Lz4Codec
    mapreduce.job.reduces: 3
    mapreduce.map.memory.mb: 1024
    mapreduce.map.java.opts: -Xmx820m
    mapreduce.reduce.memory.mb: 1024
    mapreduce.reduce.java.opts: -Xmx820m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 321 MiB, committed_heap: 212 MiB, virtual: 2615 MiB, gc_share: 0.00786}
  reducers: {peak_physical: 705 MiB, committed_heap: 584 MiB, virtual: 2619 MiB, gc_share: 0.00905}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 134217884, input_records: 538965, output: 134756849, records: 538965}
  - {tasks: 6, input: 134217834, input_records: 538908, output: 134756742, records: 538908.333}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.3613398844}
  - {tasks: 1, share: 0.3289545291}
  - {tasks: 1, share: 0.3097055865}
files:
  compress_ratio: 0.456788291
  output_ratio: 0.984193
  input_files: 7
  reduce_input_groups: 436377
  reduce_output_records: 3772415
  job_xml: 448727
# How settings reach the job. JVM flags themselves are never stored.
launch:
  launcher: hadoop-jar
  input: files
  map_jvm: {derived_container: true}
  reduce_jvm: {derived_container: true}
cluster:
  nodes: 1
  node_memory: 5120 MiB
  cores: 1.68325
  overhead_seconds: 5.836
  handover_seconds: 0.3465
  stagger_seconds: 0.0035
  lag: {maps: 0.0931914, reducers: 0.30135, wait_seconds: 0.704488}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2890 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 1.34382
  warm_up_s: 0.309681
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 6.37461
  map_per_record_ns: 977.44
  map_wait_per_record_ns: 0
  collect_per_record_ns: 122.669
  collect_per_byte_ns: 0.555237
  sort_per_compare_ns: 16.603
  sort_per_miss_ns: 103.067
  overlap_per_record_ns: 90.3874
  combine_per_record_ns: 128.864
  write_per_record_ns: 166.075
  write_per_byte_ns: 0.863591
  per_file_ms: 2.45791
  per_segment_ms: 0.0272363
  merge_per_record_ns: 99.6451
  merge_per_compare_ns: 7.3073
  merge_per_byte_ns: 0.863591
  compress_per_byte_ns: 0.73073
  decompress_per_byte_ns: 0.318864
  reduce_start_s: 1.26147
  fetch_per_segment_ms: 0.813294
  shuffle_per_byte_ns: 0.436611
  reduce_per_record_ns: 278.284
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.752118
  output_per_byte_ns: 3.1589
  contention_share: 0.42
  reduce_pace_ratio: 1.11299
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  maps_at_once: 3
  reducers_at_once: 3
  runs:
    - {}
