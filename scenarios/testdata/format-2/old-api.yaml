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
  shown: [buffer, threshold, factor, combiner, compress, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, heap-ratio, min-allocation, max-allocation, vmem-check, vmem-ratio]
  maps: {peak_physical: 420 MiB, committed_heap: 300 MiB, virtual: 2600 MiB, gc_share: 0.005}
  reducers: {committed_heap: 1400 MiB, gc_share: 0.01}
  streaming: true
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 128 MiB, input_records: 26214400, output: 2500 MiB, records: 26214400}
  - {tasks: 31, input: 128 MiB, input_records: 26214400, output: 2500 MiB, records: 26214400}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.125}
  - {tasks: 7, share: 0.125}
files:
  framing_bytes: 2
  output_ratio: 0
  reduce_input_groups: 838860800
  reduce_output_records: 838860800
  job_xml: 117832
# How settings reach the job. JVM flags themselves are never stored.
launch:
  old_api_splits: true
  set_in_code: [reducers]
cluster:
  nodes: 2
  node_memory: 8192 MiB
  share: 16384 MiB
  cores: 6.83805
  overhead_seconds: 6
  lag: {maps: -0.333333, reducers: -0.138129, wait_seconds: -76.621}
# What one task gets of the disk and the network.
hardware:
  name: fitted
  disk_per_second: 13200 MiB
  seek_ms: 0
  network_per_second: 9120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 1.31936
  warm_up_s: 0.294947
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 0.720962
  map_per_record_ns: 110.547
  map_wait_per_record_ns: 0
  collect_per_record_ns: 115.841
  collect_per_byte_ns: 0.524334
  sort_per_compare_ns: 29.0013
  sort_per_miss_ns: 99.0516
  overlap_per_record_ns: 85.3566
  combine_per_record_ns: 122.019
  write_per_record_ns: 150.006
  write_per_byte_ns: 0.780031
  per_file_ms: 2.22009
  per_segment_ms: 0.024601
  merge_per_record_ns: 90.0036
  merge_per_compare_ns: 6.60026
  merge_per_byte_ns: 0.780031
  compress_per_byte_ns: 0.660026
  decompress_per_byte_ns: 0.288012
  reduce_start_s: 1.14622
  fetch_per_segment_ms: 0.279443
  shuffle_per_byte_ns: 0.150017
  reduce_per_record_ns: 169.048
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 0.456887
  output_per_byte_ns: 1.91892
  contention_share: 0.42
  reduce_pace_ratio: 0.21463
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  maps_at_once: 8
  reducers_at_once: 8
  cores_assumed: true
  disputed: true
  runs:
    - {}
# What was guessed in reading the run.
caveats:
  - {code: disk_overruled, of: cached}
  - {code: disagreement, of: reduce SPILLED_RECORDS, figures: [1494220800, 838860800]}
