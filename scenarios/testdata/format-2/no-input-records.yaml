# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798868341164_0012.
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
  mapreduce.map.memory.mb: 1024
  mapreduce.map.java.opts: -Xmx512m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1536m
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
    mapreduce.map.memory.mb: 1024
    mapreduce.map.java.opts: -Xmx512m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1536m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 534 MiB, committed_heap: 497 MiB, virtual: 2262 MiB, gc_share: 0.0394}
  reducers: {peak_physical: 713 MiB, committed_heap: 830 MiB, virtual: 3325 MiB, gc_share: 0.039}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 770718, output: 308287200, records: 770718}
  - {tasks: 2, input: 100, input_records: 770718, output: 308287200, records: 770718}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 136705.999
  exponent: -8.86675864
  seen:
    - {records: 193328, ratio: 1.00021418}
    - {records: 770718, ratio: 0.999752941}
  widening: 8.458245215e-11
files:
  output_ratio: 0
  input_files: 3
  job_xml: 295312
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true, other_flags: true, collector: parallel}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true, other_flags: true, collector: parallel, new_ratio: 1}
  set_in_code: [map-container, map-heap]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 2.51629
  overhead_seconds: 6.103
  handover_seconds: 1
  stagger_seconds: 0.0115
  lag: {maps: 0.0221232, reducers: 0.144675, wait_seconds: -0.396994}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2070 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 2.12422
  warm_up_s: 0.415267
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.34176
  map_per_record_ns: 205.736
  map_wait_per_record_ns: 4355720000
  collect_per_record_ns: 175.211
  collect_per_byte_ns: 0.793062
  sort_per_compare_ns: 28.3015
  sort_per_miss_ns: 143.765
  overlap_per_record_ns: 129.103
  combine_per_record_ns: 214.519
  write_per_record_ns: 224.059
  write_per_byte_ns: 1.16511
  per_file_ms: 3.31608
  per_segment_ms: 0.0367457
  merge_per_record_ns: 134.436
  merge_per_compare_ns: 9.85861
  merge_per_byte_ns: 1.16511
  compress_per_byte_ns: 0.985861
  decompress_per_byte_ns: 0.430194
  reduce_start_s: 1.78343
  fetch_per_segment_ms: 0.834001
  shuffle_per_byte_ns: 0.447727
  reduce_per_record_ns: 408.963
  reduce_wait_per_record_ns: 73183.4
  reduce_per_byte_ns: 1.10531
  output_per_byte_ns: 4.64228
  contention_share: 0.42
  reduce_pace_ratio: 0.966517
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  maps_at_once: 3
  reducers_at_once: 1
  runs:
    - {}
