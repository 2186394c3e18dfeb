worker: bunnybot serve
