# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: t
about: Imported from job_1798776496924_0016.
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
  mapreduce.map.memory.mb: 1024
  mapreduce.map.java.opts: -Xmx1400m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx820m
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
    mapreduce.map.memory.mb: 1024
    mapreduce.map.java.opts: -Xmx1400m
    mapreduce.reduce.memory.mb: 1024
    mapreduce.reduce.java.opts: -Xmx820m
    yarn.nodemanager.vmem-check-enabled: false
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  failures:
    - {side: map, cause: physical_limit, attempts: 2, used: 1434 MiB}
files:
  output_ratio: 1
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true}
  reduce_jvm: {derived_container: true}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2048 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 2.7
  warm_up_s: 0.46
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.5
  map_per_record_ns: 230
  map_wait_per_record_ns: 0
  collect_per_record_ns: 190
  collect_per_byte_ns: 0.86
  sort_per_compare_ns: 26
  sort_per_miss_ns: 160
  overlap_per_record_ns: 140
  combine_per_record_ns: 200
  write_per_record_ns: 250
  write_per_byte_ns: 1.3
  per_file_ms: 3.7
  per_segment_ms: 0.041
  merge_per_record_ns: 150
  merge_per_compare_ns: 11
  merge_per_byte_ns: 1.3
  compress_per_byte_ns: 1.1
  decompress_per_byte_ns: 0.48
  reduce_start_s: 2.6063
  fetch_per_segment_ms: 0.95
  shuffle_per_byte_ns: 0.51
  reduce_per_record_ns: 370
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 1
  output_per_byte_ns: 4.2
  contention_share: 0.42
  reduce_pace_ratio: 1
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: none
  inferred: true
