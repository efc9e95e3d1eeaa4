# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798870233968_0001.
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
  mapreduce.map.java.opts: -Xmx820m
  mapreduce.reduce.memory.mb: 4096
  mapreduce.reduce.java.opts: -Xmx2048m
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
    mapreduce.map.java.opts: -Xmx820m
    mapreduce.reduce.memory.mb: 4096
    mapreduce.reduce.java.opts: -Xmx2048m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 673 MiB, committed_heap: 775 MiB, virtual: 2612 MiB, gc_share: 0.0193}
  reducers: {peak_physical: 1110 MiB, committed_heap: 1404 MiB, virtual: 3890 MiB, gc_share: 0.0351}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 2000000, output: 200000000, records: 2000000}
  - {tasks: 2, input: 100, input_records: 2000000, output: 200000000, records: 2000000}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 131622432
  exponent: -131.135491
  seen:
    - {records: 671626, ratio: 1.00073003}
    - {records: 2000000, ratio: 0.999702907}
  widening: -2.933224774e-10
files:
  output_ratio: 0
  job_xml: 294978
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {derived_container: true}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true, other_flags: true}
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 1.81691
  overhead_seconds: 7.683
  handover_seconds: 1
  stagger_seconds: 0.011
  lag: {maps: 0.0320892, reducers: 0.0122823, wait_seconds: 0.263928}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 3.0318
  warm_up_s: 0.484692
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.65922
  map_per_record_ns: 254.414
  map_wait_per_record_ns: 0
  collect_per_record_ns: 215.876
  collect_per_byte_ns: 0.977123
  sort_per_compare_ns: 43.3696
  sort_per_miss_ns: 179.164
  overlap_per_record_ns: 159.066
  combine_per_record_ns: 549.742
  write_per_record_ns: 244.814
  write_per_byte_ns: 1.27303
  per_file_ms: 3.62325
  per_segment_ms: 0.0401495
  merge_per_record_ns: 146.888
  merge_per_compare_ns: 10.7718
  merge_per_byte_ns: 1.27303
  compress_per_byte_ns: 1.07718
  decompress_per_byte_ns: 0.470043
  reduce_start_s: 2.53669
  fetch_per_segment_ms: 0.893415
  shuffle_per_byte_ns: 0.479623
  reduce_per_record_ns: 1010.35
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 2.73068
  output_per_byte_ns: 11.4688
  contention_share: 0.42
  reduce_pace_ratio: 0.790274
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 3
  reducers_at_once: 1
  runs:
    - {}
