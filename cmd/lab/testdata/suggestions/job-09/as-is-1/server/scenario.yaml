# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 3
name: expand
about: Imported from job_1799074955303_0006.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 200
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 8
  mapreduce.map.memory.mb: 2048
  mapreduce.map.java.opts: -Xmx1638m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1024m
  yarn.nodemanager.vmem-check-enabled: false
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 200
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 8
    mapreduce.map.memory.mb: 2048
    mapreduce.map.java.opts: -Xmx1638m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1024m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 1743 MiB, committed_heap: 1638 MiB, virtual: 3461 MiB, gc_share: 0.151}
  reducers: {peak_physical: 1335 MiB, committed_heap: 1024 MiB, virtual: 4068 MiB, gc_share: 0.048}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 1090095, input_records: 16000, output: 4272660, records: 356055}
  - {tasks: 8, input: 1090781, input_records: 16000, output: 4271904, records: 355992}
  - {tasks: 3, input: 934514, input_records: 13756, output: 3672736, records: 306061.333}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.1252979313}
  - {tasks: 3, share: 0.1251623233}
  - {tasks: 2, share: 0.1249036006}
  - {tasks: 2, share: 0.1247039488}
files:
  framing_bytes: 2
  output_ratio: 0.0122045
  reduce_input_groups: 4114159
  reduce_output_records: 64249
  job_xml: 295675
# How settings reach the job. JVM flags themselves are never stored.
launch:
  launcher: hadoop-jar
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true}
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 1.69528
  overhead_seconds: 6.598
  handover_seconds: 1.293
  stagger_seconds: 0.997
  lag: {maps: 0.0815063, reducers: 0.323188, wait_seconds: 6.88139}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 4.16104
  warm_up_s: 0.34448
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.10196
  map_per_record_ns: 168.967
  map_wait_per_record_ns: 19060.8
  collect_per_record_ns: 139.287
  collect_per_byte_ns: 0.630459
  sort_per_compare_ns: 19.2711
  sort_per_miss_ns: 117.368
  overlap_per_record_ns: 102.633
  combine_per_record_ns: 146.578
  write_per_record_ns: 187.073
  write_per_byte_ns: 0.97278
  per_file_ms: 2.76868
  per_segment_ms: 0.03068
  merge_per_record_ns: 112.244
  merge_per_compare_ns: 8.23122
  merge_per_byte_ns: 0.97278
  compress_per_byte_ns: 0.823122
  decompress_per_byte_ns: 0.35918
  reduce_start_s: 1.78097
  fetch_per_segment_ms: 0.751489
  shuffle_per_byte_ns: 0.403431
  reduce_per_record_ns: 1992.33
  reduce_wait_per_record_ns: 5612.36
  reduce_per_byte_ns: 5.38467
  output_per_byte_ns: 22.6156
  contention_share: 0.42
  reduce_pace_ratio: 1.09386
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 5
  reducers_at_once: 5
  runs:
    - {}
