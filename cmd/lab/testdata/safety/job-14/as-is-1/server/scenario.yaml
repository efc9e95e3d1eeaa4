# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798866426143_0005.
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
  mapreduce.map.memory.mb: 2048
  mapreduce.map.java.opts: -Xmx1024m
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
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 2048
    mapreduce.map.java.opts: -Xmx1024m
    mapreduce.reduce.memory.mb: 1024
    mapreduce.reduce.java.opts: -Xmx820m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 378 MiB, committed_heap: 483 MiB, virtual: 2823 MiB, gc_share: 0.0104}
  reducers: {peak_physical: 149 MiB, committed_heap: 60 MiB, virtual: 2617 MiB, gc_share: 0.00273}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 396825, output: 158730000, records: 396825}
  - {tasks: 2, input: 100, input_records: 396825, output: 158730000, records: 396825}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
files:
  framing_bytes: 4
  output_ratio: 0
  job_xml: 294814
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, other_flags: true}
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 1.7
  overhead_seconds: 7.191
  handover_seconds: 1
  stagger_seconds: 0.0095
  lag: {maps: 0.0275198, reducers: 0.113046, wait_seconds: -0.554981}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 2.94649
  warm_up_s: 0.532115
  buffer_per_mb_ms: 0.28
  read_per_byte_ns: 1.50112
  map_per_record_ns: 246.613
  map_wait_per_record_ns: 0
  collect_per_record_ns: 198.483
  collect_per_byte_ns: 0.926255
  sort_per_compare_ns: 31.6015
  sort_per_miss_ns: 172.266
  overlap_per_record_ns: 154.376
  combine_per_record_ns: 214.445
  write_per_record_ns: 235.486
  write_per_byte_ns: 1.27555
  per_file_ms: 3.72853
  per_segment_ms: 0.0402288
  merge_per_record_ns: 137.367
  merge_per_compare_ns: 10.7931
  merge_per_byte_ns: 1.47179
  compress_per_byte_ns: 1.07931
  decompress_per_byte_ns: 0.470972
  reduce_start_s: 2.67679
  fetch_per_segment_ms: 0.853061
  shuffle_per_byte_ns: 0.43102
  reduce_per_record_ns: 33.8051
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.056536
  output_per_byte_ns: 0.203996
  contention_share: 0.43
  reduce_pace_ratio: 0.635475
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 3
  reducers_at_once: 1
  runs:
    - {}
