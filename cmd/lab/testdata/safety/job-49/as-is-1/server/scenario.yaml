# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798870531835_0002.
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
  mapreduce.map.java.opts: -Xmx1536m
  mapreduce.reduce.memory.mb: 3072
  mapreduce.reduce.java.opts: -Xmx3840m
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
    mapreduce.map.java.opts: -Xmx1536m
    mapreduce.reduce.memory.mb: 3072
    mapreduce.reduce.java.opts: -Xmx3840m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 886 MiB, committed_heap: 770 MiB, virtual: 3354 MiB, gc_share: 0.06}
  reducers: {peak_physical: 773 MiB, committed_heap: 1028 MiB, virtual: 5749 MiB, gc_share: 0.00907}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 103452, output: 206904000, records: 103452}
  - {tasks: 2, input: 100, input_records: 103452, output: 206904000, records: 103452}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
files:
  framing_bytes: 4
  output_ratio: 0
  job_xml: 294812
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true, other_flags: true, young: 614 MiB}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true}
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 2.35117
  overhead_seconds: 5.813
  handover_seconds: 1
  stagger_seconds: 0.006
  lag: {maps: 0.0203526, reducers: 0.0822655, wait_seconds: -0.431299}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 4.86663
  warm_up_s: 0.407004
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.45748
  map_per_record_ns: 223.48
  map_wait_per_record_ns: 0
  collect_per_record_ns: 188.965
  collect_per_byte_ns: 0.855313
  sort_per_compare_ns: 26.0262
  sort_per_miss_ns: 155.511
  overlap_per_record_ns: 139.237
  combine_per_record_ns: 194.329
  write_per_record_ns: 213.16
  write_per_byte_ns: 1.10843
  per_file_ms: 3.15478
  per_segment_ms: 0.0349583
  merge_per_record_ns: 127.896
  merge_per_compare_ns: 9.37906
  merge_per_byte_ns: 1.10843
  compress_per_byte_ns: 0.937906
  decompress_per_byte_ns: 0.409268
  reduce_start_s: 3.66128
  fetch_per_segment_ms: 0.91737
  shuffle_per_byte_ns: 0.492483
  reduce_per_record_ns: 12.7757
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.0345289
  output_per_byte_ns: 0.145022
  contention_share: 0.42
  reduce_pace_ratio: 0.448345
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 3
  reducers_at_once: 1
  unrest: 0.0145985
  runs:
    - {}
