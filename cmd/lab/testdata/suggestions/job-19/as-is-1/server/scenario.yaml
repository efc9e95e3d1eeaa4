# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 3
name: expand
about: Imported from job_1799076146906_0001.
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
    mapreduce.job.reduces: 8
    mapreduce.map.memory.mb: 2048
    mapreduce.map.java.opts: -Xmx1639m
    mapreduce.reduce.memory.mb: 2048
    mapreduce.reduce.java.opts: -Xmx1639m
  shown: [buffer, threshold, factor, combiner, compress, codec, reducers, map-container, map-heap, reduce-container, reduce-heap, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, heap-ratio, file-buffer, block, master-container, min-allocation, max-allocation, map-limit, reduce-limit, map-vcores, reduce-vcores, vmem-check, vmem-ratio, spill-limit]
  maps: {peak_physical: 1152 MiB, committed_heap: 1427 MiB, virtual: 3258 MiB, gc_share: 0.146}
  reducers: {peak_physical: 302 MiB, committed_heap: 370 MiB, virtual: 3267 MiB, gc_share: 0.0166}
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 4194316, input_records: 61762, output: 16488900, records: 1374075}
  - {tasks: 2, input: 4194354, input_records: 61753, output: 16488600, records: 1374050}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.1251446142}
  - {tasks: 6, share: 0.1250060547}
  - {tasks: 1, share: 0.1248190579}
files:
  framing_bytes: 2
  output_ratio: 0.0122045
  input_files: 3
  reduce_input_groups: 4114159
  reduce_output_records: 64249
  job_xml: 294938
# How settings reach the job. JVM flags themselves are never stored.
launch:
  launcher: hadoop-jar
  reduce_jvm: {flags_in: mapreduce.reduce.java.opts, other_flags: true, collector: parallel}
  maybe_final: [vmem-check, vmem-ratio]
cluster:
  nodes: 1
  node_memory: 12288 MiB
  cores: 1.37939
  overhead_seconds: 10.686
  handover_seconds: 1
  stagger_seconds: 0.0105
  lag: {maps: 0.0219268, reducers: 0.0346368, wait_seconds: -1.05083}
# What one task gets of the disk and the network.
hardware:
  name: cached
  disk_per_second: 2050 MiB
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 2.86437
  warm_up_s: 0.177257
  buffer_per_mb_ms: 0.33
  read_per_byte_ns: 1.08236
  map_per_record_ns: 165.962
  map_wait_per_record_ns: 0
  collect_per_record_ns: 116.419
  collect_per_byte_ns: 0.52695
  sort_per_compare_ns: 66.49
  sort_per_miss_ns: 96.9208
  overlap_per_record_ns: 85.7825
  combine_per_record_ns: 120.001
  write_per_record_ns: 136.301
  write_per_byte_ns: 0.708764
  per_file_ms: 2.01725
  per_segment_ms: 0.0223533
  merge_per_record_ns: 81.7805
  merge_per_compare_ns: 5.99724
  merge_per_byte_ns: 0.708764
  compress_per_byte_ns: 0.599724
  decompress_per_byte_ns: 0.261698
  reduce_start_s: 1.45828
  fetch_per_segment_ms: 0.558086
  shuffle_per_byte_ns: 0.299604
  reduce_per_record_ns: 476.017
  reduce_wait_per_record_ns: 7607.15
  reduce_per_byte_ns: 1.28653
  output_per_byte_ns: 5.40344
  contention_share: 0.42
  reduce_pace_ratio: 0.730087
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: tasks
  maps_at_once: 3
  reducers_at_once: 5
  unrest: 0.0668374
  runs:
    - {}
