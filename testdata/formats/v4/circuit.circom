pragma circom 2.1.0;

// out is the sum of amount[i] * cube[index[i]], for amounts of 24 bits and the cubes of 0 to 15.
template Main(n) {
    signal input amount[n], index[n];
    signal output out;
    signal bit[n][24], selector[n][16], term[n];
    var total = 0;
    for (var i = 0; i < n; i++) {
        var packed = 0;
        for (var k = 0; k < 24; k++) {
            bit[i][k] <-- (amount[i] >> k) & 1;
            bit[i][k] * (bit[i][k] - 1) === 0;
            packed += bit[i][k] * (1 << k);
        }
        packed === amount[i];
        var selected = 0;
        var cube = 0;
        for (var k = 0; k < 16; k++) {
            selector[i][k] <-- index[i] == k;
            selector[i][k] * (index[i] - k) === 0;
            selected += selector[i][k];
            cube += selector[i][k] * k ** 3;
        }
        selected === 1;
        term[i] <== amount[i] * cube;
        total += term[i];
    }
    out <== total;
}

component main = Main(7);
