pragma circom 2.0.0;

// An array of n components, each fed by the one before.

template Step() {
    signal input in;
    signal output out;
    out <== in * in + 1;
}

template Main(n) {
    signal input x[1];
    signal output out;
    component step[n];
    var last = x[0];
    for (var i = 0; i < n; i++) {
        step[i] = Step();
        step[i].in <== last;
        last = step[i].out;
    }
    out <== last;
}
