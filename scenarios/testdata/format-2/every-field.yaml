# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 2
name: 'nightly: 日志'
about: Every field of format 1.
origin: measured
hadoop: 2
# The current settings. Any other is at Hadoop's default.
settings:
  mapreduce.task.io.sort.mb: 200
  mapreduce.map.sort.spill.percent: 0.85
  io.sort.record.percent: 0.1
  mapreduce.task.io.sort.factor: 48
  combiner: true
  mapreduce.map.combine.minspills: 4
  mapreduce.map.output.compress: true
  mapreduce.map.output.compress.codec: org.apache.hadoop.io.compress.SnappyCodec
  mapreduce.job.reduces: 3
  mapreduce.input.fileinputformat.split.maxsize: 67108864
  mapreduce.map.memory.mb: 1536
  mapreduce.map.java.opts: -Xmx1229m
  mapreduce.reduce.memory.mb: 3072
  mapreduce.reduce.java.opts: -Xmx2458m
  mapreduce.reduce.shuffle.input.buffer.percent: 0.6
  mapreduce.reduce.shuffle.merge.percent: 0.7
  mapreduce.reduce.shuffle.memory.limit.percent: 0.2
  mapreduce.reduce.input.buffer.percent: 0.1
  mapreduce.reduce.memory.totalbytes: 1000000000
  mapreduce.job.reduce.slowstart.completedmaps: 0.8
  yarn.app.mapreduce.am.job.reduce.rampup.limit: 0.4
  mapreduce.job.heap.memory-mb.ratio: 0.75
  io.file.buffer.size: 65536
  dfs.blocksize: 268435456
  yarn.app.mapreduce.am.resource.mb: 3072
  yarn.scheduler.minimum-allocation-mb: 32
  yarn.scheduler.maximum-allocation-mb: 6144
# Settings that no input stated. Give one a value above to say what the run had.
assumed: [minspills, rampup]
# Settings that a job may not change.
final: [factor]
# What the run showed. Memory is given to buffers only on this evidence.
run:
  outcome: succeeded
  settings:
    mapreduce.task.io.sort.mb: 200
    mapreduce.map.sort.spill.percent: 0.85
    io.sort.record.percent: 0.1
    mapreduce.task.io.sort.factor: 48
    combiner: true
    mapreduce.map.combine.minspills: 4
    mapreduce.map.output.compress: true
    mapreduce.map.output.compress.codec: org.apache.hadoop.io.compress.SnappyCodec
    mapreduce.job.reduces: 3
    mapreduce.input.fileinputformat.split.maxsize: 67108864
    mapreduce.map.memory.mb: 1536
    mapreduce.map.java.opts: -Xmx1229m
    mapreduce.reduce.memory.mb: 3072
    mapreduce.reduce.java.opts: -Xmx2458m
    mapreduce.reduce.shuffle.input.buffer.percent: 0.6
    mapreduce.reduce.shuffle.merge.percent: 0.7
    mapreduce.reduce.shuffle.memory.limit.percent: 0.2
    mapreduce.reduce.input.buffer.percent: 0.1
    mapreduce.reduce.memory.totalbytes: 1000000000
    mapreduce.job.reduce.slowstart.completedmaps: 0.8
    yarn.app.mapreduce.am.job.reduce.rampup.limit: 0.4
    mapreduce.job.heap.memory-mb.ratio: 0.75
    io.file.buffer.size: 65536
    dfs.blocksize: 268435456
    yarn.app.mapreduce.am.resource.mb: 3072
    yarn.scheduler.minimum-allocation-mb: 32
    yarn.scheduler.maximum-allocation-mb: 6144
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 42, input: 64 MiB, input_records: 6084, output: 268431944.8571, records: 6083.8571}
  - {tasks: 1, output: 0 MiB, records: 0}
# Groups of reducers, with the share of the records that each receives.
partitions:
  - {tasks: 1, share: 0.5}
  - {tasks: 2, share: 0.25}
# The curve of distinct keys, which is what the combiner leaves.
combiner:
  scale: 139.852654
  exponent: 0.742860263
  widening: 0.03050302202
  unevenness: 0.25
  old_api: true
files:
  framing_bytes: 2.5
  compress_ratio: 0.05010959637
  output_ratio: 0.0000213442
  job_xml: 170510
# What the job's own code needs, on your word.
memory:
  mapper: 680 MiB
  reducer: 2079 MiB
  map_off_heap: 162 MiB
  reduce_off_heap: 239 MiB
  outdated: true
# How settings reach the job. JVM flags themselves are never stored.
launch:
  map_jvm: {flags_in: mapreduce.map.java.opts, has_xmx: true}
  reduce_jvm: {flags_in: mapred.child.java.opts, other_flags: true, initial_heap: 1024 MiB, young: 256 MiB}
  ignores_flags: true
cluster:
  nodes: 10
  node_memory: 6144 MiB
  share: 58368 MiB
  cores: 1.63794
  maps_per_node: 3.8
  reducers_per_node: 1.8
  overhead_seconds: 17.271
# What one task gets of the disk and the network.
hardware:
  name: fitted
  disk_per_second: 50 MiB
  seek_ms: 8.5
  network_per_second: 195 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 1.01
  warm_up_s: 0
  buffer_per_mb_ms: 1.02
  read_per_byte_ns: 1.03
  map_per_record_ns: 1.04
  map_wait_per_record_ns: 0
  collect_per_record_ns: 1.05
  collect_per_byte_ns: 1.06
  sort_per_compare_ns: 1.07
  sort_per_miss_ns: 1.08
  overlap_per_record_ns: 1.085
  combine_per_record_ns: 1.09
  write_per_record_ns: 1.1
  write_per_byte_ns: 1.11
  per_file_ms: 1.115
  per_segment_ms: 1.12
  merge_per_record_ns: 1.13
  merge_per_compare_ns: 1.14
  merge_per_byte_ns: 1.15
  compress_per_byte_ns: 1.16
  decompress_per_byte_ns: 1.17
  reduce_start_s: 1.18
  fetch_per_segment_ms: 1.19
  shuffle_per_byte_ns: 1.2
  reduce_per_record_ns: 1.21
  reduce_wait_per_record_ns: 0
  reduce_per_byte_ns: 1.22
  output_per_byte_ns: 1.23
  contention_share: 0.24
  reduce_pace_ratio: 1.25
# The runs that the costs were fitted to, as changes to the run's settings.
evidence:
  timing: phases
  disputed: true
  runs:
    - {mapreduce.task.io.sort.mb: 12}
    - {}
notes:
  - A note.
warnings:
  - A warning.
