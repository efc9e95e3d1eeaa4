# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 3
name: expand
about: Imported from job_1799081454491_0001.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 512
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 1
  mapreduce.map.memory.mb: 3072
  mapreduce.map.java.opts: -Xmx2458m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1638m
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: failed
  settings:
    mapreduce.task.io.sort.mb: 512
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 3072
    mapreduce.map.java.opts: -Xmx2458m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1638m
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 782 MiB, committed_heap: 1018 MiB, virtual: 4116 MiB, gc_share: 0.0146}
  reducers: {committed_heap: 758 MiB, committed_heap_bound: 3334 MiB}
  failures:
    - {side: reduce, cause: out_of_heap, attempts: 2, task: task_1799081454491_0001_r_000000}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 4194338, input_records: 61754, output: 144232000, records: 72116}
  - {tasks: 2, input: 4194343, input_records: 61757, output: 144070000, records: 72035}
files:
  framing_bytes: 4
  output_ratio: 1
  job_xml: 294988
# How settings reach the job. JVM flags themselves are never stored.
launch:
  launcher: hadoop-jar
  input: files
  map_jvm: {flags_in: mapreduce.map.java.opts, other_flags: true, collector: parallel, new_ratio: 1}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, has_xmx: true, other_flags: true}
  set_in_code: [buffer, map-container, reduce-container, reduce-heap]
  maybe_final: [vmem-check, vmem-ratio]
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
  map_start_s: 5.41624
  warm_up_s: 0.61021
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.7063
  map_per_record_ns: 261.633
  map_wait_per_record_ns: 0
  collect_per_record_ns: 268.424
  collect_per_byte_ns: 1.21497
  sort_per_compare_ns: 36.4676
  sort_per_miss_ns: 230.477
  overlap_per_record_ns: 197.786
  combine_per_record_ns: 288.227
  write_per_record_ns: 349.649
  write_per_byte_ns: 1.81818
  per_file_ms: 5.17481
  per_segment_ms: 0.0573425
  merge_per_record_ns: 209.789
  merge_per_compare_ns: 15.3846
  merge_per_byte_ns: 1.81818
  compress_per_byte_ns: 1.53846
  decompress_per_byte_ns: 0.671326
  reduce_start_s: 4.95078
  fetch_per_segment_ms: 1.36908
  shuffle_per_byte_ns: 0.734978
  reduce_per_record_ns: 533.22
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 1.44113
  output_per_byte_ns: 6.05276
  contention_share: 0.42
  reduce_pace_ratio: 1
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  reducers_untimed: true
  runs:
    - {}
