# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798871882504_0005.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: true
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 1
  mapreduce.map.memory.mb: 2048
  mapreduce.map.java.opts: -Xmx1536m
  mapreduce.reduce.memory.mb: 3072
  mapreduce.reduce.java.opts: -Xmx2764m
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
    combiner: true
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 2048
    mapreduce.map.java.opts: -Xmx1536m
    mapreduce.reduce.memory.mb: 3072
    mapreduce.reduce.java.opts: -Xmx2764m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 522 MiB, committed_heap: 390 MiB, virtual: 3355 MiB, gc_share: 0.0413}
  reducers: {peak_physical: 242 MiB, committed_heap: 2649 MiB, virtual: 4598 MiB, gc_share: 0.0195}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 697924, output: 279169600, records: 697924}
  - {tasks: 2, input: 100, input_records: 697924, output: 279169600, records: 697924}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 219671.41
  exponent: -15.7327714
  seen:
    - {records: 181889, ratio: 1.00036836}
    - {records: 697924, ratio: 0.99966592}
  widening: 3.634462731e-10
files:
  output_ratio: 0
  job_xml: 294998
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true, other_flags: true, collector: parallel, initial_heap: 2764 MiB}
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 1.45286
  overhead_seconds: 6.707
  handover_seconds: 1
  stagger_seconds: 0.0175
  lag: {maps: 0.0289497, reducers: 0.10452, wait_seconds: -0.172408}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 2.49112
  warm_up_s: 0.499728
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.844
  map_per_record_ns: 282.746
  map_wait_per_record_ns: 0
  collect_per_record_ns: 252.615
  collect_per_byte_ns: 1.14341
  sort_per_compare_ns: 76.3204
  sort_per_miss_ns: 198.668
  overlap_per_record_ns: 186.137
  combine_per_record_ns: 472.573
  write_per_record_ns: 304.912
  write_per_byte_ns: 1.58554
  per_file_ms: 4.5127
  per_segment_ms: 0.0500056
  merge_per_record_ns: 182.947
  merge_per_compare_ns: 13.4161
  merge_per_byte_ns: 1.58554
  compress_per_byte_ns: 1.34161
  decompress_per_byte_ns: 0.585432
  reduce_start_s: 1.95718
  fetch_per_segment_ms: 1.097
  shuffle_per_byte_ns: 0.588913
  reduce_per_record_ns: 330.2
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.892433
  output_per_byte_ns: 3.74822
  contention_share: 0.42
  reduce_pace_ratio: 0.841844
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 3
  reducers_at_once: 1
  unrest: 0.046428
  runs:
    - {}
