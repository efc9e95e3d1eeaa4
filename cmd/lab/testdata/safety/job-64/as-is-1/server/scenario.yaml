# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798871750485_0001.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: true
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 1
  mapreduce.map.memory.mb: 3072
  mapreduce.map.java.opts: -Xmx1843m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx307m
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
    combiner: true
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 3072
    mapreduce.map.java.opts: -Xmx1843m
    mapreduce.reduce.memory.mb: 1024
    mapreduce.reduce.java.opts: -Xmx307m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 1248 MiB, committed_heap: 1427 MiB, virtual: 3674 MiB, gc_share: 0.229}
  reducers: {peak_physical: 283 MiB, committed_heap: 237 MiB, virtual: 2085 MiB, gc_share: 0.00991}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 113276, output: 226552000, records: 113276}
  - {tasks: 2, input: 100, input_records: 113276, output: 226552000, records: 113276}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 14523.742
  exponent: -6.41107121
  seen:
    - {records: 38170, ratio: 1.00020309}
    - {records: 113276, ratio: 0.99981734}
  widening: -4.293920775e-11
files:
  output_ratio: 0
  job_xml: 295113
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true}
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 3.2107
  overhead_seconds: 7.38
  handover_seconds: 1
  stagger_seconds: 0.011
  lag: {maps: 0.0228356, reducers: 0.0885431, wait_seconds: -0.684411}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 5.21315
  warm_up_s: 0.737682
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 2.0456
  map_per_record_ns: 313.658
  map_wait_per_record_ns: 1938600000
  collect_per_record_ns: 280.004
  collect_per_byte_ns: 1.26739
  sort_per_compare_ns: 39.3294
  sort_per_miss_ns: 218.414
  overlap_per_record_ns: 206.319
  combine_per_record_ns: 304.279
  write_per_record_ns: 340.892
  write_per_byte_ns: 1.77264
  per_file_ms: 5.0452
  per_segment_ms: 0.0559063
  merge_per_record_ns: 204.535
  merge_per_compare_ns: 14.9992
  merge_per_byte_ns: 1.77264
  compress_per_byte_ns: 1.49992
  decompress_per_byte_ns: 0.654512
  reduce_start_s: 2.56601
  fetch_per_segment_ms: 1.20935
  shuffle_per_byte_ns: 0.649231
  reduce_per_record_ns: 357.872
  reduce_wait_per_record_ns: 518428
  reduce_per_byte_ns: 0.967222
  output_per_byte_ns: 4.06233
  contention_share: 0.42
  reduce_pace_ratio: 0.910429
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 3
  reducers_at_once: 1
  cores_assumed: true
  runs:
    - {}
