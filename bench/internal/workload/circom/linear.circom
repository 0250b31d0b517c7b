pragma circom 2.0.0;

// A chain of n linear rows, each one term longer than the last once it is substituted.
template Main(n) {
    signal input x[n];
    signal output out;
    signal link[n + 1];
    link[0] <== 0;
    for (var i = 0; i < n; i++) {
        link[i + 1] <== 3 * link[i] + x[i];
    }
    out <== link[n] * link[n];
}
