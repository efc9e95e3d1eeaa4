# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: nightly
about: Imported from job_1700000000000_0001.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 8
  mapreduce.map.memory.mb: 2048
  mapreduce.map.java.opts: -Xmx1639m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1639m
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, codec, slowstart, rampup, file-buffer, block, master-container]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 100
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 8
    mapreduce.map.memory.mb: 2048
    mapreduce.map.java.opts: -Xmx1639m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1639m
  shown: [buffer, threshold, factor, combiner, compress, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, heap-ratio, min-allocation, max-allocation, vmem-check, vmem-ratio]
  maps: {peak_physical: 500 MiB, committed_heap: 400 MiB, virtual: 2600 MiB, gc_share: 0.005}
  reducers: {committed_heap: 1400 MiB, gc_share: 0.01}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 128 MiB, input_records: 6501171, output: 650117100, records: 6501171}
  - {tasks: 31, input: 128 MiB, input_records: 6501171, output: 650117100, records: 6501171}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.125}
  - {tasks: 7, share: 0.125}
files:
  framing_bytes: 2
  output_ratio: 0
  reduce_input_groups: 208037472
  reduce_output_records: 208037472
  job_xml: 119320
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true, other_flags: true, collector: parallel, new_ratio: 1}
  set_in_code: [reducers]
cluster:
  nodes: 2
  node_memory: 8192 MiB
  share: 16384 MiB
  cores: 6.7949
  overhead_seconds: 6
  lag: {maps: -0.333329, reducers: -0.168092, wait_seconds: -76.8749}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 1410 MiB
  seek_ms: 0
  network_per_second: 5050 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 2.86543
  warm_up_s: 1.32207
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.07505
  map_per_record_ns: 164.84
  map_wait_per_record_ns: 0
  collect_per_record_ns: 412.297
  collect_per_byte_ns: 1.86618
  sort_per_compare_ns: 165.024
  sort_per_miss_ns: 366.465
  overlap_per_record_ns: 303.797
  combine_per_record_ns: 450.267
  write_per_record_ns: 661.498
  write_per_byte_ns: 3.43979
  per_file_ms: 9.79017
  per_segment_ms: 0.108486
  merge_per_record_ns: 396.899
  merge_per_compare_ns: 29.1059
  merge_per_byte_ns: 3.43979
  compress_per_byte_ns: 2.91059
  decompress_per_byte_ns: 1.27008
  reduce_start_s: 2.48939
  fetch_per_segment_ms: 1.01502
  shuffle_per_byte_ns: 0.544908
  reduce_per_record_ns: 414.58
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 1.12049
  output_per_byte_ns: 4.70604
  contention_share: 0.42
  reduce_pace_ratio: 0.227824
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  maps_at_once: 8
  reducers_at_once: 8
  cores_assumed: true
  runs:
    - {}
