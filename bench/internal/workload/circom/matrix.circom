pragma circom 2.0.0;

// The product of two square matrices, with one component for each cell.

template Dot(n) {
    signal input a[n];
    signal input b[n];
    signal output out;
    signal product[n];
    var sum = 0;
    for (var k = 0; k < n; k++) {
        product[k] <== a[k] * b[k];
        sum = sum + product[k];
    }
    out <== sum;
}

template Main(n) {
    signal input x[n * n];
    signal input y[n * n];
    signal output out[n * n];
    component cell[n][n];
    for (var i = 0; i < n; i++) {
        for (var j = 0; j < n; j++) {
            cell[i][j] = Dot(n);
            for (var k = 0; k < n; k++) {
                cell[i][j].a[k] <== x[i * n + k];
                cell[i][j].b[k] <== y[k * n + j];
            }
            out[i * n + j] <== cell[i][j].out;
        }
    }
}
