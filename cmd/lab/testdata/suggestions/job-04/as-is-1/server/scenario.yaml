# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 3
name: expand
about: Imported from job_1799074955303_0001.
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
  mapreduce.input.fileinputformat.split.maxsize: 1048576
  mapreduce.map.memory.mb: 2048
  mapreduce.map.java.opts: -Xmx1639m
  mapreduce.reduce.memory.mb: 4096
  mapreduce.reduce.java.opts: -Xmx3277m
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
    mapreduce.input.fileinputformat.split.maxsize: 1048576
    mapreduce.map.memory.mb: 2048
    mapreduce.map.java.opts: -Xmx1639m
    mapreduce.reduce.memory.mb: 4096
    mapreduce.reduce.java.opts: -Xmx3277m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, split, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 1022 MiB, committed_heap: 1082 MiB, virtual: 3430 MiB, gc_share: 0.204}
  reducers: {peak_physical: 727 MiB, committed_heap: 646 MiB, virtual: 5167 MiB, gc_share: 0.00606}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 1048642, input_records: 15446, output: 56400000, records: 1128}
  - {tasks: 1, input: 1052672, input_records: 15449, output: 55600000, records: 1112}
  - {tasks: 1, input: 1052672, input_records: 15438, output: 54250000, records: 1085}
  - {tasks: 2, input: 1050641, input_records: 15435, output: 53850000, records: 1077}
  - {tasks: 1, input: 1048588, input_records: 15436, output: 53700000, records: 1074}
  - {tasks: 1, input: 1052672, input_records: 15445, output: 53350000, records: 1067}
  - {tasks: 1, input: 1052672, input_records: 15442, output: 53200000, records: 1064}
  - {tasks: 1, input: 1052672, input_records: 15436, output: 52950000, records: 1059}
  - {tasks: 1, input: 1052672, input_records: 15435, output: 52850000, records: 1057}
  - {tasks: 1, input: 1052672, input_records: 15444, output: 51050000, records: 1021}
  - {tasks: 1, input: 1052672, input_records: 15427, output: 50550000, records: 1011}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 1375936.54
  exponent: -210.903347
  seen:
    - {records: 1070, ratio: 1.00316506}
  widening: -2.145355005e-10
files:
  output_ratio: 8.12203e-07
  input_files: 3
  reduce_input_groups: 5511
  reduce_output_records: 83
  job_xml: 295713
# How settings reach the job. JVM flags themselves are never stored.
launch:
  launcher: hadoop-jar
  map_jvm: {flags_in: mapreduce.map.java.opts, other_flags: true, collector: parallel}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, other_flags: true}
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 2.29043
  overhead_seconds: 11.591
  handover_seconds: 0.401
  stagger_seconds: 0.0135
  lag: {maps: 0.0883803, reducers: -0.25709, wait_seconds: 2.09601}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 3.68383
  warm_up_s: 0.240605
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 0.803705
  map_per_record_ns: 123.235
  map_wait_per_record_ns: 0
  collect_per_record_ns: 103.557
  collect_per_byte_ns: 0.468731
  sort_per_compare_ns: 14.182
  sort_per_miss_ns: 87.2762
  overlap_per_record_ns: 76.305
  combine_per_record_ns: 109.09
  write_per_record_ns: 117.788
  write_per_byte_ns: 0.612498
  per_file_ms: 1.74326
  per_segment_ms: 0.0193173
  merge_per_record_ns: 70.6729
  merge_per_compare_ns: 5.18268
  merge_per_byte_ns: 0.612498
  compress_per_byte_ns: 0.518268
  decompress_per_byte_ns: 0.226153
  reduce_start_s: 1.79327
  fetch_per_segment_ms: 0.806515
  shuffle_per_byte_ns: 0.432971
  reduce_per_record_ns: 3.53758
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.00956102
  output_per_byte_ns: 0.0401563
  contention_share: 0.42
  reduce_pace_ratio: 0.256792
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 5
  reducers_at_once: 1
  unrest: 0.0258459
  runs:
    - {}
# What was guessed in reading the run.
caveats:
  - {code: one_spill_size}
