# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 3
name: expand
about: Imported from job_1799075558063_0001.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 400
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 1
  mapreduce.map.memory.mb: 3072
  mapreduce.map.java.opts: -Xmx2457m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1639m
  yarn.nodemanager.vmem-check-enabled: false
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 400
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 1
    mapreduce.map.memory.mb: 3072
    mapreduce.map.java.opts: -Xmx2457m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1639m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 880 MiB, committed_heap: 2458 MiB, virtual: 4310 MiB, gc_share: 0.0418}
  reducers: {peak_physical: 154 MiB, committed_heap: 57 MiB, virtual: 3466 MiB, gc_share: 0.00122}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 1048636, input_records: 15445, output: 474000, records: 237}
  - {tasks: 1, input: 1048616, input_records: 15422, output: 470000, records: 235}
  - {tasks: 1, input: 1048592, input_records: 15449, output: 462000, records: 231}
  - {tasks: 1, input: 1048602, input_records: 15448, output: 460000, records: 230}
  - {tasks: 1, input: 1048580, input_records: 15429, output: 456000, records: 228}
  - {tasks: 1, input: 1048590, input_records: 15431, output: 454000, records: 227}
  - {tasks: 1, input: 1048608, input_records: 15430, output: 440000, records: 220}
  - {tasks: 1, input: 1048634, input_records: 15430, output: 434000, records: 217}
  - {tasks: 2, input: 1048598, input_records: 15432, output: 428000, records: 214}
  - {tasks: 1, input: 1048612, input_records: 15448, output: 424000, records: 212}
  - {tasks: 1, input: 1048638, input_records: 15435, output: 416000, records: 208}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 1}
files:
  framing_bytes: 4
  output_ratio: 0.0000959547
  input_files: 12
  reduce_input_groups: 2673
  reduce_output_records: 47
  job_xml: 294974
# How settings reach the job. JVM flags themselves are never stored.
launch:
  launcher: hadoop-jar
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true, other_flags: true, initial_heap: 2457 MiB}
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, other_flags: true}
  set_in_code: [buffer, map-container, map-heap, reduce-container]
  maybe_final: [vmem-check]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 4.64063
  overhead_seconds: 8.826
  handover_seconds: 0.833
  stagger_seconds: 0.0135
  lag: {maps: 0.0483905, reducers: -0.00162215, wait_seconds: 6.33677}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 2.35649
  warm_up_s: 0.386418
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.09541
  map_per_record_ns: 167.963
  map_wait_per_record_ns: 681904
  collect_per_record_ns: 154.359
  collect_per_byte_ns: 0.698679
  sort_per_compare_ns: 21.1236
  sort_per_miss_ns: 130
  overlap_per_record_ns: 113.738
  combine_per_record_ns: 162.5
  write_per_record_ns: 203.927
  write_per_byte_ns: 1.06042
  per_file_ms: 3.01812
  per_segment_ms: 0.0334441
  merge_per_record_ns: 122.356
  merge_per_compare_ns: 8.97279
  merge_per_byte_ns: 1.06042
  compress_per_byte_ns: 0.897279
  decompress_per_byte_ns: 0.39154
  reduce_start_s: 1.89015
  fetch_per_segment_ms: 0.811541
  shuffle_per_byte_ns: 0.435669
  reduce_per_record_ns: 58134.9
  reduce_wait_per_record_ns: 9370280
  reduce_per_byte_ns: 157.121
  output_per_byte_ns: 659.909
  contention_share: 0.42
  reduce_pace_ratio: 1.08163
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 3
  reducers_at_once: 1
  cores_assumed: true
  runs:
    - {}
