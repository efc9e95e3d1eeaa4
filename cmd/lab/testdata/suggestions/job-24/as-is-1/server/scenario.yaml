# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 3
name: expand
about: Imported from job_1799076222288_0005.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 2
  mapreduce.map.memory.mb: 2048
  mapreduce.map.java.opts: -Xmx1228m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx1280m
  mapreduce.reduce.shuffle.input.buffer.percent: 0.5
  mapreduce.reduce.input.buffer.percent: 0.6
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
    mapreduce.job.reduces: 2
    mapreduce.map.memory.mb: 2048
    mapreduce.map.java.opts: -Xmx1228m
    mapreduce.reduce.memory.mb: 1024
    mapreduce.reduce.java.opts: -Xmx1280m
    mapreduce.reduce.shuffle.input.buffer.percent: 0.5
    mapreduce.reduce.input.buffer.percent: 0.6
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 328 MiB, committed_heap: 370 MiB, virtual: 2836 MiB, gc_share: 0.0175}
  reducers: {peak_physical: 1219 MiB, committed_heap: 1088 MiB, virtual: 2899 MiB, gc_share: 0.104}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 1091266, input_records: 16000, output: 74858000, records: 37429}
  - {tasks: 1, input: 1090095, input_records: 16000, output: 74852000, records: 37426}
  - {tasks: 5, input: 1090747, input_records: 16000, output: 74645200, records: 37322.6}
  - {tasks: 1, input: 1090754, input_records: 16000, output: 74530000, records: 37265}
  - {tasks: 1, input: 1090493, input_records: 16000, output: 74400000, records: 37200}
  - {tasks: 2, input: 934494, input_records: 13757, output: 64277000, records: 32138.5}
  - {tasks: 1, input: 934555, input_records: 13754, output: 64054000, records: 32027}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.5005587213}
  - {tasks: 1, share: 0.4994412787}
files:
  framing_bytes: 4
  output_ratio: 0.0000863828
  reduce_input_groups: 432149
  reduce_output_records: 6825
  job_xml: 295421
# How settings reach the job. JVM flags themselves are never stored.
launch:
  launcher: hadoop-jar
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true, other_flags: true, collector: parallel}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true, other_flags: true, collector: parallel}
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 1.18555
  overhead_seconds: 6.491
  handover_seconds: 0.74
  stagger_seconds: 0.9335
  lag: {maps: 0.00103289, reducers: -0.244544, wait_seconds: 10.6251}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 1.2743
  warm_up_s: 0.31895
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 0.931552
  map_per_record_ns: 142.838
  map_wait_per_record_ns: 0
  collect_per_record_ns: 124.343
  collect_per_byte_ns: 0.562814
  sort_per_compare_ns: 16.9827
  sort_per_miss_ns: 105.611
  overlap_per_record_ns: 91.6209
  combine_per_record_ns: 132.023
  write_per_record_ns: 177.686
  write_per_byte_ns: 0.923965
  per_file_ms: 2.62975
  per_segment_ms: 0.0291404
  merge_per_record_ns: 106.611
  merge_per_compare_ns: 7.81816
  merge_per_byte_ns: 0.923965
  compress_per_byte_ns: 0.781816
  decompress_per_byte_ns: 0.341156
  reduce_start_s: 1.15047
  fetch_per_segment_ms: 1.47773
  shuffle_per_byte_ns: 0.793306
  reduce_per_record_ns: 807.216
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 2.18167
  output_per_byte_ns: 9.163
  contention_share: 0.42
  reduce_pace_ratio: 1.25326
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 5
  reducers_at_once: 2
  unrest: 0.12068
  runs:
    - {}
