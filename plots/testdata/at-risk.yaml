about: The sort buffer leaves the mapper too little of its heap.
settings: {buffer: 700, map-heap: 820, map-container: 1024, reducers: 20}
maps: {tasks: 50, output: 900m, record_size: 100}
cluster: {nodes: 10, node_memory: 16g}
