[
    [100, 100, 100, 100], // stones
    [ 11,  13,  12,   2], // mobility
    [ -3,  -4,  -4,   0], // blocked stones
    [  8,   6,   4,   0], // crossings
    [ -2,   2,   6,   6], // stones in mills
    [  6,   8,   8,  20], // open twos
    [ -4,  -2,   0,   0], // blocked twos
    [  2,  12,  20,  20], // open mills
    [  5,  25,  70,  50], // running mills
    [ 10,   8,   0,   0], // forks
    [  0,   0,   0, 130], // flying
    [ 50,  55,  55,  60], // mill to close
    [ 55,  60,  60, 150], // unstoppable mill
    [ 16,  12,   0,  10], // tempo
]
