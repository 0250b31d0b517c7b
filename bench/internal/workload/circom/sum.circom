pragma circom 2.0.0;

// One sum of n terms, each a private wire that the optimizer may pick.
template Main(n) {
    signal input x[n];
    signal output out;
    signal square[n];
    var sum = 0;
    for (var i = 0; i < n; i++) {
        square[i] <== x[i] * x[i];
        sum = sum + square[i];
    }
    out <== sum;
}
