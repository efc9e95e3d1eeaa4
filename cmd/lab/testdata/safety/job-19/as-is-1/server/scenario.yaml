# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798866426143_0013.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 256
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 1
  mapreduce.map.memory.mb: 4096
  mapreduce.map.java.opts: -Xmx3276m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1536m
  yarn.nodemanager.vmem-check-enabled: false
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 256
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 4096
    mapreduce.map.java.opts: -Xmx3276m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1536m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 479 MiB, committed_heap: 714 MiB, virtual: 5125 MiB, gc_share: 0.0278}
  reducers: {peak_physical: 1082 MiB, committed_heap: 1000 MiB, virtual: 3326 MiB, gc_share: 0.0663}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 3522, output: 176100000, records: 3522}
  - {tasks: 2, input: 100, input_records: 3522, output: 176100000, records: 3522}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
files:
  framing_bytes: 4
  output_ratio: 0
  job_xml: 294842
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true, other_flags: true, collector: parallel}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true, other_flags: true, collector: parallel}
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 0.5763
  overhead_seconds: 10.681
  handover_seconds: 0.411
  stagger_seconds: 0.03
  lag: {maps: 0.0410723, reducers: 0.213159, wait_seconds: -0.945194}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 1.20005
  warm_up_s: 0.288619
  buffer_per_mb_ms: 0.28
  read_per_byte_ns: 0.858323
  map_per_record_ns: 141.01
  map_wait_per_record_ns: 0
  collect_per_record_ns: 105.143
  collect_per_byte_ns: 0.490669
  sort_per_compare_ns: 15.2935
  sort_per_miss_ns: 98.0949
  overlap_per_record_ns: 81.7781
  combine_per_record_ns: 122.619
  write_per_record_ns: 149.553
  write_per_byte_ns: 0.81008
  per_file_ms: 2.36793
  per_segment_ms: 0.0255487
  merge_per_record_ns: 87.2394
  merge_per_compare_ns: 6.85453
  merge_per_byte_ns: 0.934708
  compress_per_byte_ns: 0.685453
  decompress_per_byte_ns: 0.299107
  reduce_start_s: 1.04336
  fetch_per_segment_ms: 2.90827
  shuffle_per_byte_ns: 1.46944
  reduce_per_record_ns: 1230.31
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 2.05758
  output_per_byte_ns: 7.42427
  contention_share: 0.43
  reduce_pace_ratio: 1.28871
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 2
  reducers_at_once: 1
  unrest: 0.129833
  runs:
    - {}
