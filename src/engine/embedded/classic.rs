// Written by `moara train`. Early placing, late placing, sliding, flying.
[
    [ 100, 100, 100, 100], // stones
    [  18,  14,   7,  -8], // mobility
    [ -21, -58, -24,  -4], // blocked stones
    [  24,  10,   7,   5], // crossings
    [  18,  40,  19, -14], // stones in mills
    [ -30,  17,   4, -10], // open twos
    [-117, -98, -28, -18], // blocked twos
    [ -16,  35,  53,  30], // open mills
    [   7,  -2,  48,  72], // running mills
    [  -9,  24,   0,   0], // forks
    [   0,   0,   0,  96], // flying
    [  50,  50,  50,  50], // mill to close
    [ 121, 123,  60,  35], // unstoppable mill
]
