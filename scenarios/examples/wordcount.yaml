# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 3
name: wordcount
about: Word count of Zipf text with a combiner, from one map of real Hadoop 3.4.2 in the lab.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: true
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 2
  mapreduce.map.memory.mb: 1024
  mapreduce.map.java.opts: -Xmx820m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx820m
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup, block]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 100
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: true
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 2
    mapreduce.map.memory.mb: 1024
    mapreduce.map.java.opts: -Xmx820m
    mapreduce.reduce.memory.mb: 1024
    mapreduce.reduce.java.opts: -Xmx820m
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, spill-limit]
  maps: {committed_heap: 342 MiB, gc_share: 0.00201}
  reducers: {committed_heap: 342 MiB}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 60817462, input_records: 895429, output: 103798054, records: 10745148}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.5040728619}
  - {tasks: 1, share: 0.4959271381}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 3357.51048
  exponent: 0.625233976
  widening: 0.01653654228
files:
  output_ratio: 0
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true}
  set_in_code: [combiner]
cluster:
  nodes: 1
  node_memory: 1024 MiB
  share: 1024 MiB
  maps_per_node: 1
  reducers_per_node: 1
  overhead_seconds: 0.397
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 1960 MiB
  seek_ms: 0
  network_per_second: 182 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 0.0773639
  buffer_per_mb_ms: 0.546935
  read_per_byte_ns: 0.719712
  map_per_record_ns: 118.238
  collect_per_record_ns: 107.511
  collect_per_byte_ns: 0.524904
  sort_per_compare_ns: 11.0094
  sort_per_miss_ns: 85.6284
  overlap_per_record_ns: 151.78
  combine_per_record_ns: 151.971
  write_per_record_ns: 214.044
  write_per_byte_ns: 1.10265
  per_file_ms: 2.27017
  per_segment_ms: 0.0369713
  merge_per_record_ns: 57.7271
  merge_per_compare_ns: 9.08067
  merge_per_byte_ns: 0.421603
  compress_per_byte_ns: 0.778343
  decompress_per_byte_ns: 0.317823
  reduce_start_s: 0.00607989
  fetch_per_segment_ms: 0.633917
  shuffle_per_byte_ns: 0.393029
  reduce_per_record_ns: 478.357
  reduce_per_byte_ns: 0.926817
  output_per_byte_ns: 5.97946
  contention_share: 0.46
  reduce_pace_ratio: 0.736763
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  runs:
    - {}
