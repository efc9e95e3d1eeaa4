# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798869920329_0002.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 400
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 1
  mapreduce.map.memory.mb: 3072
  mapreduce.map.java.opts: -Xmx1536m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1639m
  yarn.nodemanager.vmem-check-enabled: false
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 400
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 3072
    mapreduce.map.java.opts: -Xmx1536m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1639m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 1121 MiB, committed_heap: 982 MiB, virtual: 3354 MiB, gc_share: 0.0385}
  reducers: {peak_physical: 1671 MiB, committed_heap: 160 MiB, virtual: 3473 MiB, gc_share: 0.0584}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 2000000, output: 24000000, records: 2000000}
  - {tasks: 2, input: 100, input_records: 2000000, output: 24000000, records: 2000000}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
files:
  framing_bytes: 2
  output_ratio: 0
  job_xml: 294976
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true, other_flags: true, new_ratio: 1}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, other_flags: true, region: 16 MiB}
  set_in_code: [map-container, map-heap, reduce-container]
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 1.72527
  overhead_seconds: 8.268
  handover_seconds: 1
  stagger_seconds: 0.003
  lag: {maps: 0.0374583, reducers: -0.110782, wait_seconds: -0.710231}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 3.27008
  warm_up_s: 0.459403
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.51247
  map_per_record_ns: 231.912
  map_wait_per_record_ns: 0
  collect_per_record_ns: 194.693
  collect_per_byte_ns: 0.881242
  sort_per_compare_ns: 39.2283
  sort_per_miss_ns: 162.753
  overlap_per_record_ns: 143.458
  combine_per_record_ns: 201.662
  write_per_record_ns: 229.714
  write_per_byte_ns: 1.19451
  per_file_ms: 3.39977
  per_segment_ms: 0.0376731
  merge_per_record_ns: 137.828
  merge_per_compare_ns: 10.1074
  merge_per_byte_ns: 1.19451
  compress_per_byte_ns: 1.01074
  decompress_per_byte_ns: 0.441051
  reduce_start_s: 2.55021
  fetch_per_segment_ms: 0.940415
  shuffle_per_byte_ns: 0.504855
  reduce_per_record_ns: 270.055
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.729878
  output_per_byte_ns: 3.06549
  contention_share: 0.42
  reduce_pace_ratio: 0.870235
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 3
  reducers_at_once: 1
  runs:
    - {}
