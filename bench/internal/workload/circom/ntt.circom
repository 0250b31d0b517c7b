pragma circom 2.0.0;

// The butterflies of a number-theoretic transform on 2n points, whose results are squared. Every layer is sparse, but
// each result depends on all the points. The twiddles are no roots of unity, so that n can be any number.

function layersOf(n) {
    var layers = 0;
    while (n >> layers > 0) {
        layers++;
    }
    return layers;
}

template Main(n) {
    var layers = layersOf(n);
    signal input x[2 * n];
    signal output out[2 * n];
    signal point[layers + 1][2 * n];
    point[0] <== x;
    var twiddle = 1;
    for (var layer = 0; layer < layers; layer++) {
        for (var i = 0; i < n; i++) {
            twiddle *= 7919;
            point[layer + 1][2 * i] <== point[layer][i] + twiddle * point[layer][n + i];
            point[layer + 1][2 * i + 1] <== point[layer][i] - twiddle * point[layer][n + i];
        }
    }
    for (var i = 0; i < 2 * n; i++) {
        out[i] <== point[layers][i] * point[layers][i];
    }
}
