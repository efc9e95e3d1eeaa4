# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798867638186_0001.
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
  mapreduce.map.java.opts: -Xmx1228m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1639m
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
    mapreduce.map.java.opts: -Xmx1228m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1639m
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 322 MiB, committed_heap: 498 MiB, virtual: 3034 MiB, gc_share: 0.0045}
  reducers: {peak_physical: 650 MiB, committed_heap: 546 MiB, virtual: 3466 MiB, gc_share: 0.00457}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 418058, output: 167223200, records: 418058}
  - {tasks: 2, input: 100, input_records: 418058, output: 167223200, records: 418058}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
files:
  framing_bytes: 4
  output_ratio: 0
  job_xml: 294676
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true, other_flags: true, young: 491 MiB}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, other_flags: true}
  maybe_final: [vmem-check, vmem-ratio]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 0.978926
  overhead_seconds: 12.745
  handover_seconds: 0.092
  stagger_seconds: 0.017
  lag: {maps: 0.10268, reducers: 0.304154, wait_seconds: -0.107542}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 1.92376
  warm_up_s: 0.443073
  buffer_per_mb_ms: 0.28
  read_per_byte_ns: 1.24699
  map_per_record_ns: 204.862
  map_wait_per_record_ns: 0
  collect_per_record_ns: 161.198
  collect_per_byte_ns: 0.752259
  sort_per_compare_ns: 22.904
  sort_per_miss_ns: 142.625
  overlap_per_record_ns: 125.377
  combine_per_record_ns: 178.141
  write_per_record_ns: 223.57
  write_per_byte_ns: 1.211
  per_file_ms: 3.53986
  per_segment_ms: 0.0381932
  merge_per_record_ns: 130.416
  merge_per_compare_ns: 10.247
  merge_per_byte_ns: 1.39731
  compress_per_byte_ns: 1.0247
  decompress_per_byte_ns: 0.44714
  reduce_start_s: 1.81068
  fetch_per_segment_ms: 0.693499
  shuffle_per_byte_ns: 0.3504
  reduce_per_record_ns: 237.229
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.396745
  output_per_byte_ns: 1.43155
  contention_share: 0.43
  reduce_pace_ratio: 1.01551
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 2
  reducers_at_once: 1
  runs:
    - {}
