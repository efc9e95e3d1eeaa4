# A Spillway scenario. Sizes are binary; a bare size is in bytes.
spillway: 1
name: oom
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
  mapreduce.job.reduces: 40
  mapreduce.map.memory.mb: 2048
  mapreduce.map.java.opts: -Xmx1639m
  mapreduce.reduce.memory.mb: 1024
  mapreduce.reduce.java.opts: -Xmx820m
# Settings that no input stated.
assumed: [factor, minspills, compress, codec, shuffle-buffer, shuffle-merge, shuffle-single, reduce-buffer, slowstart, rampup, file-buffer, block, master-container, min-allocation, max-allocation]
# Groups of map tasks, with the size of one task.
maps:
  - {tasks: 1, input: 355801800, input_records: 3558018, output: 355801800, records: 3558018}
  - {tasks: 1, input: 351603600, input_records: 3516036, output: 351603600, records: 3516036}
  - {tasks: 1, input: 351050400, input_records: 3510504, output: 351050400, records: 3510504}
  - {tasks: 1, input: 346852200, input_records: 3468522, output: 346852200, records: 3468522}
  - {tasks: 1, input: 346299000, input_records: 3462990, output: 346299000, records: 3462990}
  - {tasks: 1, input: 342100800, input_records: 3421008, output: 342100800, records: 3421008}
  - {tasks: 1, input: 341547600, input_records: 3415476, output: 341547600, records: 3415476}
  - {tasks: 1, input: 337349400, input_records: 3373494, output: 337349400, records: 3373494}
  - {tasks: 1, input: 336796200, input_records: 3367962, output: 336796200, records: 3367962}
  - {tasks: 1, input: 332598000, input_records: 3325980, output: 332598000, records: 3325980}
  - {tasks: 1, input: 332044800, input_records: 3320448, output: 332044800, records: 3320448}
  - {tasks: 1, input: 327846600, input_records: 3278466, output: 327846600, records: 3278466}
  - {tasks: 1, input: 327293400, input_records: 3272934, output: 327293400, records: 3272934}
  - {tasks: 1, input: 323095200, input_records: 3230952, output: 323095200, records: 3230952}
  - {tasks: 1, input: 322542000, input_records: 3225420, output: 322542000, records: 3225420}
  - {tasks: 1, input: 318343800, input_records: 3183438, output: 318343800, records: 3183438}
  - {tasks: 1, input: 317790600, input_records: 3177906, output: 317790600, records: 3177906}
  - {tasks: 1, input: 313592400, input_records: 3135924, output: 313592400, records: 3135924}
  - {tasks: 1, input: 313039200, input_records: 3130392, output: 313039200, records: 3130392}
  - {tasks: 1, input: 308841000, input_records: 3088410, output: 308841000, records: 3088410}
  - {tasks: 1, input: 308287800, input_records: 3082878, output: 308287800, records: 3082878}
  - {tasks: 1, input: 304089600, input_records: 3040896, output: 304089600, records: 3040896}
  - {tasks: 1, input: 303536400, input_records: 3035364, output: 303536400, records: 3035364}
  - {tasks: 1, input: 299338200, input_records: 2993382, output: 299338200, records: 2993382}
  - {tasks: 1, input: 298785000, input_records: 2987850, output: 298785000, records: 2987850}
  - {tasks: 1, input: 294586800, input_records: 2945868, output: 294586800, records: 2945868}
  - {tasks: 1, input: 294033600, input_records: 2940336, output: 294033600, records: 2940336}
  - {tasks: 1, input: 289835400, input_records: 2898354, output: 289835400, records: 2898354}
  - {tasks: 1, input: 289282200, input_records: 2892822, output: 289282200, records: 2892822}
  - {tasks: 1, input: 285084000, input_records: 2850840, output: 285084000, records: 2850840}
  - {tasks: 1, input: 284530800, input_records: 2845308, output: 284530800, records: 2845308}
  - {tasks: 1, input: 280332600, input_records: 2803326, output: 280332600, records: 2803326}
  - {tasks: 1, input: 279779400, input_records: 2797794, output: 279779400, records: 2797794}
  - {tasks: 1, input: 275581200, input_records: 2755812, output: 275581200, records: 2755812}
  - {tasks: 1, input: 275028000, input_records: 2750280, output: 275028000, records: 2750280}
  - {tasks: 1, input: 270829800, input_records: 2708298, output: 270829800, records: 2708298}
  - {tasks: 1, input: 270276600, input_records: 2702766, output: 270276600, records: 2702766}
  - {tasks: 1, input: 266078400, input_records: 2660784, output: 266078400, records: 2660784}
  - {tasks: 1, input: 265525200, input_records: 2655252, output: 265525200, records: 2655252}
  - {tasks: 1, input: 261327000, input_records: 2613270, output: 261327000, records: 2613270}
  - {tasks: 1, input: 260773800, input_records: 2607738, output: 260773800, records: 2607738}
  - {tasks: 1, input: 256575600, input_records: 2565756, output: 256575600, records: 2565756}
  - {tasks: 1, input: 256022400, input_records: 2560224, output: 256022400, records: 2560224}
  - {tasks: 1, input: 251824200, input_records: 2518242, output: 251824200, records: 2518242}
  - {tasks: 1, input: 251271000, input_records: 2512710, output: 251271000, records: 2512710}
  - {tasks: 1, input: 247072800, input_records: 2470728, output: 247072800, records: 2470728}
  - {tasks: 1, input: 246519600, input_records: 2465196, output: 246519600, records: 2465196}
  - {tasks: 1, input: 242321400, input_records: 2423214, output: 242321400, records: 2423214}
  - {tasks: 1, input: 241768200, input_records: 2417682, output: 241768200, records: 2417682}
  - {tasks: 1, input: 237570000, input_records: 2375700, output: 237570000, records: 2375700}
  - {tasks: 1, input: 237016800, input_records: 2370168, output: 237016800, records: 2370168}
  - {tasks: 1, input: 232818600, input_records: 2328186, output: 232818600, records: 2328186}
  - {tasks: 1, input: 232265400, input_records: 2322654, output: 232265400, records: 2322654}
  - {tasks: 2, input: 227790600, input_records: 2277906, output: 227790600, records: 2277906}
  - {tasks: 2, input: 223039200, input_records: 2230392, output: 223039200, records: 2230392}
  - {tasks: 2, input: 218287800, input_records: 2182878, output: 218287800, records: 2182878}
  - {tasks: 2, input: 213536400, input_records: 2135364, output: 213536400, records: 2135364}
  - {tasks: 2, input: 208785000, input_records: 2087850, output: 208785000, records: 2087850}
  - {tasks: 2, input: 204033600, input_records: 2040336, output: 204033600, records: 2040336}
  - {tasks: 2, input: 199282200, input_records: 1992822, output: 199282200, records: 1992822}
  - {tasks: 2, input: 194530800, input_records: 1945308, output: 194530800, records: 1945308}
  - {tasks: 2, input: 189779400, input_records: 1897794, output: 189779400, records: 1897794}
  - {tasks: 2, input: 185028000, input_records: 1850280, output: 185028000, records: 1850280}
  - {tasks: 2, input: 180276600, input_records: 1802766, output: 180276600, records: 1802766}
files:
  framing_bytes: 2.000449435
  output_ratio: 1
# The heap that the job's own code keeps, whatever the settings.
memory:
  mapper: 200 MiB
  reducer: 820 MiB
  map_off_heap: 50 MiB
# What one task gets of the disk and the network.
hardware:
  name: fitted
  disk_per_second: 35966157
  seek_ms: 0
  network_per_second: 120 MiB
# The time of a unit of each kind of work.
costs:
  map_start_s: 0.412432
  buffer_per_mb_ms: 0.553852
  read_per_byte_ns: 8.13706
  map_per_record_ns: 1336.8
  collect_per_record_ns: 417.357
  collect_per_byte_ns: 2.03769
  sort_per_compare_ns: 44.1456
  sort_per_miss_ns: 343.355
  overlap_per_record_ns: 589.21
  combine_per_record_ns: 514.146
  write_per_record_ns: 815.047
  write_per_byte_ns: 4.19873
  per_file_ms: 8.64444
  per_segment_ms: 0.140781
  merge_per_record_ns: 219.816
  merge_per_compare_ns: 34.5778
  merge_per_byte_ns: 1.6054
  compress_per_byte_ns: 2.96381
  decompress_per_byte_ns: 1.21022
  reduce_start_s: 0.0063
  fetch_per_segment_ms: 2.44832
  shuffle_per_byte_ns: 1.51796
  reduce_per_record_ns: 783.461
  reduce_per_byte_ns: 1.51796
  output_per_byte_ns: 9.79326
  contention_share: 0.595018
  reduce_pace_ratio: 1
# The runs that the costs were fitted to, as changes to the settings above.
evidence:
  timing: phases
  runs:
    - {}
notes:
  - The run's times overrule the disk of the cached profile.
  - 'The input does not state these settings, taken as: factor 10. Give the real ones with --ran or --conf.'
warnings:
  - The job did not succeed. Only the maps that finished are modelled, and they may not be the ones in trouble.
