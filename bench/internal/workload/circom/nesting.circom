pragma circom 2.0.0;

// Components nested n deep.
template Main(n) {
    signal input x[1];
    signal output out;
    if (n > 0) {
        component inner = Main(n - 1);
        inner.x[0] <== x[0] * x[0] + 1;
        out <== inner.out;
    } else {
        out <== x[0];
    }
}
