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
  mapreduce.job.reduces: 1
  mapreduce.map.memory.mb: 3072
  mapreduce.map.java.opts: -Xmx1024m
  mapreduce.reduce.memory.mb: 3072
  mapreduce.reduce.java.opts: -Xmx1024m
  yarn.app.mapreduce.am.resource.mb: 3072
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, codec, slowstart, rampup, file-buffer, block]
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
    mapreduce.map.memory.mb: 3072
    mapreduce.map.java.opts: -Xmx1024m
    mapreduce.reduce.memory.mb: 3072
    mapreduce.reduce.java.opts: -Xmx1024m
    yarn.app.mapreduce.am.resource.mb: 3072
  shown: [buffer, threshold, factor, combiner, compress, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, heap-ratio, master-container, min-allocation, max-allocation, vmem-check, vmem-ratio]
  maps: {peak_physical: 520 MiB, committed_heap: 400 MiB, virtual: 2600 MiB, gc_share: 0.005}
  reducers: {committed_heap: 900 MiB, gc_share: 0.01}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 128 MiB, input_records: 7340032, output: 700 MiB, records: 7340032}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
files:
  framing_bytes: 2
  output_ratio: 0
  reduce_input_groups: 7340032
  reduce_output_records: 7340032
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {has_xmx: true}
  reduce_jvm: {has_xmx: true}
  shared_jvm: true
  set_in_code: [reducers]
cluster:
  nodes: 1
  node_memory: 3072 MiB
  share: 3072 MiB
  cores: 1.8
  overhead_seconds: 6
  lag: {maps: 0.00000110984, reducers: 0.068349, wait_seconds: 1.27953}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 1530 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 1.1862
  warm_up_s: 0
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.91067
  map_per_record_ns: 292.969
  map_wait_per_record_ns: 0
  collect_per_record_ns: 548.478
  collect_per_byte_ns: 2.48259
  sort_per_compare_ns: 65.9929
  sort_per_miss_ns: 470.011
  overlap_per_record_ns: 404.142
  combine_per_record_ns: 592.318
  write_per_record_ns: 806.613
  write_per_byte_ns: 4.19439
  per_file_ms: 11.9379
  per_segment_ms: 0.132285
  merge_per_record_ns: 483.968
  merge_per_compare_ns: 35.491
  merge_per_byte_ns: 4.19439
  compress_per_byte_ns: 3.5491
  decompress_per_byte_ns: 1.5487
  reduce_start_s: 0.0186826
  fetch_per_segment_ms: 10.4307
  shuffle_per_byte_ns: 5.59963
  reduce_per_record_ns: 193.092
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.521871
  output_per_byte_ns: 2.19186
  contention_share: 0.42
  reduce_pace_ratio: 1.1215
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  maps_at_once: 1
  reducers_at_once: 1
  cores_assumed: true
  runs:
    - {}
