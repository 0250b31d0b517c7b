pragma circom 2.0.0;

// A child's array of n inputs, filled element by element.

template Squares(n) {
    signal input in[n];
    signal output out[n];
    for (var i = 0; i < n; i++) {
        out[i] <== in[i] * in[i];
    }
}

template Main(n) {
    signal input x[n];
    signal output out[n];
    component squares = Squares(n);
    for (var i = 0; i < n; i++) {
        squares.in[i] <== x[i];
    }
    for (var i = 0; i < n; i++) {
        out[i] <== squares.out[i];
    }
}
