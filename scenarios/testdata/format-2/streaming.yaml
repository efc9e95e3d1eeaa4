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
  mapreduce.job.reduces: 8
  mapreduce.map.memory.mb: 2048
  mapreduce.map.java.opts: -Xmx1639m
  mapreduce.reduce.memory.mb: 2048
  mapreduce.reduce.java.opts: -Xmx1639m
  yarn.nodemanager.vmem-check-enabled: false
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, codec, slowstart, rampup, file-buffer, block, master-container]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 100
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: false
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 8
    mapreduce.map.memory.mb: 2048
    mapreduce.map.java.opts: -Xmx1639m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1639m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, heap-ratio, min-allocation, max-allocation, vmem-check, vmem-ratio]
  maps: {peak_physical: 1900 MiB, committed_heap: 300 MiB, virtual: 2600 MiB, gc_share: 0.005}
  reducers: {committed_heap: 1400 MiB, gc_share: 0.01}
  streaming: true
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 128 MiB, input_records: 4718592, output: 450 MiB, records: 4718592}
  - {tasks: 31, input: 128 MiB, input_records: 4718592, output: 450 MiB, records: 4718592}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.125}
  - {tasks: 7, share: 0.125}
files:
  framing_bytes: 2
  output_ratio: 0
  reduce_input_groups: 150994944
  reduce_output_records: 150994944
  job_xml: 119416
# How settings reach the job. JVM flags themselves are never stored.
launch:
  old_api_splits: true
  set_in_code: [reducers]
cluster:
  nodes: 2
  node_memory: 8192 MiB
  share: 16384 MiB
  cores: 6.85008
  overhead_seconds: 6
  lag: {maps: -0.333333, reducers: -0.144283, wait_seconds: -76.906}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 1700 MiB
  seek_ms: 0
  network_per_second: 2450 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 3.53941
  warm_up_s: 2.3971
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.99368
  map_per_record_ns: 305.697
  map_wait_per_record_ns: 0
  collect_per_record_ns: 590.482
  collect_per_byte_ns: 2.67271
  sort_per_compare_ns: 179.608
  sort_per_miss_ns: 515.104
  overlap_per_record_ns: 435.092
  combine_per_record_ns: 636.108
  write_per_record_ns: 991.885
  write_per_byte_ns: 5.1578
  per_file_ms: 14.6799
  per_segment_ms: 0.162669
  merge_per_record_ns: 595.131
  merge_per_compare_ns: 43.6429
  merge_per_byte_ns: 5.1578
  compress_per_byte_ns: 4.36429
  decompress_per_byte_ns: 1.90442
  reduce_start_s: 3.07492
  fetch_per_segment_ms: 1.51494
  shuffle_per_byte_ns: 0.813284
  reduce_per_record_ns: 924.947
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 2.49986
  output_per_byte_ns: 10.4994
  contention_share: 0.42
  reduce_pace_ratio: 0.189279
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  maps_at_once: 8
  reducers_at_once: 8
  cores_assumed: true
  runs:
    - {}
