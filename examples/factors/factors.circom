pragma circom 2.1.0;

// Holds if in is below 2^width.
template Range(width) {
    signal input in;
    signal bits[width];
    var sum = 0;
    for (var i = 0; i < width; i++) {
        bits[i] <-- (in >> i) & 1;
        bits[i] * (bits[i] - 1) === 0;
        sum += bits[i] * 2 ** i;
    }
    sum === in;
}

// The prover knows two factors of n, and neither is 1. The proof names its claimant.
template Factors(width) {
    signal input n;
    signal input claimant;
    signal input factors[2];

    // Without these, any a and n/a of the field would do.
    component range[2];
    for (var i = 0; i < 2; i++) {
        range[i] = Range(width);
        range[i].in <== factors[i];
    }
    factors[0] * factors[1] === n;

    // Only a value other than 0 has an inverse.
    signal gap <== (factors[0] - 1) * (factors[1] - 1);
    signal inverse <-- 1 / gap;
    gap * inverse === 1;
}

component main {public [n, claimant]} = Factors(12);
