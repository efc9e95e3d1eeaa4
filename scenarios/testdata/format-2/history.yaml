# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: TeraSort
about: Imported from job_1798776496924_0019.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: false
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 4
  mapreduce.map.memory.mb: 1024
  mapreduce.map.java.opts: -Xmx820m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx820m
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
    mapreduce.job.reduces: 4
    mapreduce.map.memory.mb: 1024
    mapreduce.map.java.opts: -Xmx820m
    mapreduce.reduce.memory.mb: 1024
    mapreduce.reduce.java.opts: -Xmx820m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 313 MiB, committed_heap: 205 MiB, virtual: 2613 MiB, gc_share: 0.00815}
  reducers: {peak_physical: 963 MiB, committed_heap: 820 MiB, virtual: 2618 MiB, gc_share: 0.00755}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 134217800, input_records: 1342178, output: 136902156, records: 1342178}
  - {tasks: 13, input: 134217723, input_records: 1342177, output: 136902077.538, records: 1342177.231}
  - {tasks: 2, input: 60475900, input_records: 604759, output: 61685418, records: 604759}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.2521595}
  - {tasks: 1, share: 0.2499194}
  - {tasks: 1, share: 0.24964445}
  - {tasks: 1, share: 0.24827665}
files:
  framing_bytes: 2
  output_ratio: 0.961538
  input_files: 2
  reduce_input_groups: 20000000
  reduce_output_records: 20000000
  job_xml: 295007
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {derived_container: true}
  reduce_jvm: {derived_container: true}
cluster:
  nodes: 1
  node_memory: 6144 MiB
  cores: 1.82828
  overhead_seconds: 5.791
  handover_seconds: 0.7265
  stagger_seconds: 0.001
  lag: {maps: 0.0269562, reducers: 0.321201, wait_seconds: 0.232085}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2120 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 2.57346
  warm_up_s: 0.431655
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.64881
  map_per_record_ns: 252.818
  map_wait_per_record_ns: 0
  collect_per_record_ns: 170.317
  collect_per_byte_ns: 0.770907
  sort_per_compare_ns: 26.855
  sort_per_miss_ns: 144.123
  overlap_per_record_ns: 125.496
  combine_per_record_ns: 179.247
  write_per_record_ns: 208.63
  write_per_byte_ns: 1.08487
  per_file_ms: 3.08772
  per_segment_ms: 0.0342153
  merge_per_record_ns: 125.178
  merge_per_compare_ns: 9.1797
  merge_per_byte_ns: 1.08487
  compress_per_byte_ns: 0.91797
  decompress_per_byte_ns: 0.400569
  reduce_start_s: 2.37239
  fetch_per_segment_ms: 0.789699
  shuffle_per_byte_ns: 0.423944
  reduce_per_record_ns: 285.284
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.771039
  output_per_byte_ns: 3.23836
  contention_share: 0.42
  reduce_pace_ratio: 0.945387
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  maps_at_once: 4
  reducers_at_once: 4
  runs:
    - {}
