# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: words
about: Imported from job_1798743401296_0001.
origin: measured
hadoop: 3
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 100
  mapreduce.map.sort.spill.percent: 0.8
  mapreduce.task.io.sort.factor: 10
  combiner: true
  mapreduce.map.output.compress: false
  mapreduce.job.reduces: 2
  mapreduce.map.memory.mb: 1024
  mapreduce.map.java.opts: -Xmx820m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx820m
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup, block]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 100
    mapreduce.map.sort.spill.percent: 0.8
    mapreduce.task.io.sort.factor: 10
    combiner: true
    mapreduce.map.output.compress: false
    mapreduce.job.reduces: 2
    mapreduce.map.memory.mb: 1024
    mapreduce.map.java.opts: -Xmx820m
    mapreduce.reduce.memory.mb: 1024
    mapreduce.reduce.java.opts: -Xmx820m
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, spill-limit]
  maps: {committed_heap: 504 MiB, gc_share: 0.00954}
  reducers: {committed_heap: 505 MiB, gc_share: 0.015}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 20971536, input_records: 307086, output: 35404578, records: 3685032}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.5002752853}
  - {tasks: 1, share: 0.4997247147}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 68.9266455
  exponent: 0.769370198
  vocabulary: 2624950.44
  seen:
    - {records: 377973, ratio: 0.999825292}
    - {records: 2600176, ratio: 1.00492254}
    - {records: 3685032, ratio: 0.99917403}
  widening: 0.0302010127
files:
  output_ratio: 0.680627
  input_files: 1
  reduce_input_groups: 361121
  reduce_output_records: 361121
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {derived_container: true}
  reduce_jvm: {derived_container: true}
cluster:
  nodes: 1
  node_memory: 1024 MiB
  share: 1024 MiB
  cores: 1.8
  overhead_seconds: 0.992
  lag: {maps: 0.0013572, reducers: -0.483458, wait_seconds: -0.361007}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 1930 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 0.15454
  warm_up_s: 0
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.05117
  map_per_record_ns: 161.179
  map_wait_per_record_ns: 0
  collect_per_record_ns: 189.054
  collect_per_byte_ns: 0.855719
  sort_per_compare_ns: 16.3842
  sort_per_miss_ns: 137.8
  overlap_per_record_ns: 139.303
  combine_per_record_ns: 261.647
  write_per_record_ns: 308.435
  write_per_byte_ns: 1.60386
  per_file_ms: 4.56484
  per_segment_ms: 0.0505834
  merge_per_record_ns: 185.061
  merge_per_compare_ns: 13.5712
  merge_per_byte_ns: 1.60386
  compress_per_byte_ns: 1.35712
  decompress_per_byte_ns: 0.592196
  reduce_start_s: 0.00644771
  fetch_per_segment_ms: 0.998647
  shuffle_per_byte_ns: 0.536116
  reduce_per_record_ns: 3.09934
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.0083766
  output_per_byte_ns: 0.0351817
  contention_share: 0.42
  reduce_pace_ratio: 5.05484
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  maps_at_once: 1
  reducers_at_once: 1
  cores_assumed: true
  runs:
    - {mapreduce.task.io.sort.mb: 12}
    - {}
