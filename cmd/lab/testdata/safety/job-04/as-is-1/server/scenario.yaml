# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798865502888_0005.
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
  mapreduce.map.java.opts: -Xmx1639m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1638m
  mapreduce.reduce.shuffle.input.buffer.percent: 0.5
  mapreduce.reduce.input.buffer.percent: 0.6
  yarn.nodemanager.vmem-check-enabled: false
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: failed
  settings:
    mapreduce.task.io.sort.mb: 100
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 2048
    mapreduce.map.java.opts: -Xmx1639m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1638m
    mapreduce.reduce.shuffle.input.buffer.percent: 0.5
    mapreduce.reduce.input.buffer.percent: 0.6
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 1456 MiB, committed_heap: 390 MiB, virtual: 4642 MiB, gc_share: 0.0362}
  reducers: {committed_heap: 293 MiB, committed_heap_bound: 1287 MiB}
  failures:
    - {side: reduce, cause: out_of_heap, attempts: 2}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 2000000, output: 100000000, records: 2000000}
  - {tasks: 2, input: 100, input_records: 2000000, output: 100000000, records: 2000000}
files:
  framing_bytes: 2
  output_ratio: 1
  job_xml: 294932
# How settings reach the job. JVM flags themselves are never stored.
launch:
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true}
  maybe_final: [vmem-check]
cluster:
  tasks_per_core: 1
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 9.94605
  warm_up_s: 0.589286
  buffer_per_mb_ms: 0.28
  read_per_byte_ns: 1.98234
  map_per_record_ns: 325.671
  map_wait_per_record_ns: 0
  collect_per_record_ns: 246.407
  collect_per_byte_ns: 1.1499
  sort_per_compare_ns: 26.0668
  sort_per_miss_ns: 222.166
  overlap_per_record_ns: 191.65
  combine_per_record_ns: 283.193
  write_per_record_ns: 306.76
  write_per_byte_ns: 1.66162
  per_file_ms: 4.85704
  per_segment_ms: 0.0524049
  merge_per_record_ns: 178.943
  merge_per_compare_ns: 14.0598
  merge_per_byte_ns: 1.91725
  compress_per_byte_ns: 1.40598
  decompress_per_byte_ns: 0.61352
  reduce_start_s: 7.03637
  fetch_per_segment_ms: 1.34517
  shuffle_per_byte_ns: 0.679663
  reduce_per_record_ns: 821.259
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 1.37349
  output_per_byte_ns: 4.95587
  contention_share: 0.43
  reduce_pace_ratio: 1
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  reducers_untimed: true
  runs:
    - {}
