pragma circom 2.1.0;

// out is 1 if in is 0, and else 0.
template IsZero() {
    signal input in;
    signal output out;
    signal inverse <-- in == 0 ? 0 : 1 / in;
    out <== 1 - in * inverse;
    in * out === 0;
}

// This one gives the same outputs, but lacks a constraint: it asserts what it should constrain.
template CarelessIsZero() {
    signal input in;
    signal output out;
    signal inverse <-- in == 0 ? 0 : 1 / in;
    out <== 1 - in * inverse;
    assert(in * out == 0);
}

// Holds if none of the n inputs is 0.
template NoneIsZero(n) {
    signal input in[n];
    component isZero[n];
    for (var i = 0; i < n; i++) {
        isZero[i] = IsZero();
        isZero[i].in <== in[i];
        isZero[i].out === 0;
    }
}
