# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: burden
about: Imported from job_1798871260874_0003.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 16
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: true
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 1
  mapreduce.map.memory.mb: 2048
  mapreduce.map.java.opts: -Xmx1638m
  mapreduce.reduce.memory.mb: 3072
  mapreduce.reduce.java.opts: -Xmx2458m
  yarn.nodemanager.vmem-check-enabled: false
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: failed
  settings:
    mapreduce.task.io.sort.mb: 16
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: true
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 2048
    mapreduce.map.java.opts: -Xmx1638m
    mapreduce.reduce.memory.mb: 3072
    mapreduce.reduce.java.opts: -Xmx2458m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 692 MiB, committed_heap: 1638 MiB, virtual: 3892 MiB, gc_share: 0.00444}
  reducers: {committed_heap: 1229 MiB, committed_heap_bound: 5406 MiB}
  failures:
    - {side: reduce, cause: physical_limit, attempts: 2, used: 3379 MiB}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 100, input_records: 2000000, output: 200000000, records: 2000000}
  - {tasks: 2, input: 100, input_records: 2000000, output: 200000000, records: 2000000}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 60997342.8
  exponent: -152.393341
  seen:
    - {records: 113334, ratio: 1.00072066, unevenness: 0.00085144}
    - {records: 115705, ratio: 1.0007147324373362, unevenness: 0.00085144}
    - {records: 2000000, ratio: 0.999898842, unevenness: 0.00085144}
  widening: 1.137722139e-10
files:
  output_ratio: 1
  job_xml: 295769
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true, other_flags: true, initial_heap: 1638 MiB}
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
  map_start_s: 13.2677
  warm_up_s: 0.479369
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.92348
  map_per_record_ns: 294.934
  map_wait_per_record_ns: 0
  collect_per_record_ns: 225.159
  collect_per_byte_ns: 1.01914
  sort_per_compare_ns: 21.3974
  sort_per_miss_ns: 202.218
  overlap_per_record_ns: 165.906
  combine_per_record_ns: 137.707
  write_per_record_ns: 258.771
  write_per_byte_ns: 1.34561
  per_file_ms: 3.82981
  per_segment_ms: 0.0424385
  merge_per_record_ns: 155.263
  merge_per_compare_ns: 11.3859
  merge_per_byte_ns: 1.34561
  compress_per_byte_ns: 1.13859
  decompress_per_byte_ns: 0.496841
  reduce_start_s: 12.2363
  fetch_per_segment_ms: 1.21821
  shuffle_per_byte_ns: 0.653988
  reduce_per_record_ns: 474.462
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 1.28233
  output_per_byte_ns: 5.38578
  contention_share: 0.42
  reduce_pace_ratio: 1
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  reducers_untimed: true
  runs:
    - {}
