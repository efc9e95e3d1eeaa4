# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798868341164_0009.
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
    combiner: true
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 3072
    mapreduce.map.java.opts: -Xmx1843m
    mapreduce.reduce.memory.mb: 1024
    mapreduce.reduce.java.opts: -Xmx820m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 325 MiB, committed_heap: 458 MiB, virtual: 3642 MiB, gc_share: 0.0252}
  reducers: {peak_physical: 430 MiB, committed_heap: 349 MiB, virtual: 2616 MiB, gc_share: 0.00497}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 4596, output: 229800000, records: 4596}
  - {tasks: 2, input: 100, input_records: 4596, output: 229800000, records: 4596}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 216599.361
  exponent: -93.7937789
  seen:
    - {records: 1546, ratio: 1.00049523}
    - {records: 4596, ratio: 0.999799427}
  widening: -8.760392411e-11
files:
  output_ratio: 0
  job_xml: 294678
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true, other_flags: true, collector: parallel}
  reduce_jvm: {derived_container: true}
  set_in_code: [map-heap]
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 1.30762
  overhead_seconds: 5.887
  handover_seconds: 1
  stagger_seconds: 0.0135
  lag: {maps: 0.0219434, reducers: 0.803101, wait_seconds: 2.52388}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 1.86559
  warm_up_s: 0.299468
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 0.987211
  map_per_record_ns: 151.372
  map_wait_per_record_ns: 0
  collect_per_record_ns: 120.247
  collect_per_byte_ns: 0.544277
  sort_per_compare_ns: 17.0841
  sort_per_miss_ns: 105.303
  overlap_per_record_ns: 88.6032
  combine_per_record_ns: 131.108
  write_per_record_ns: 156.991
  write_per_byte_ns: 0.816351
  per_file_ms: 2.32346
  per_segment_ms: 0.0257464
  merge_per_record_ns: 94.1943
  merge_per_compare_ns: 6.90758
  merge_per_byte_ns: 0.816351
  compress_per_byte_ns: 0.690758
  decompress_per_byte_ns: 0.301422
  reduce_start_s: 1.66574
  fetch_per_segment_ms: 1.55702
  shuffle_per_byte_ns: 0.835875
  reduce_per_record_ns: 149.626
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.404396
  output_per_byte_ns: 1.69846
  contention_share: 0.42
  reduce_pace_ratio: 1.15123
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 3
  reducers_at_once: 1
  unrest: 0.0867719
  runs:
    - {}
