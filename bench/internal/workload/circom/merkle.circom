pragma circom 2.0.0;

// The root of a Merkle path, under a hash with the shape of MiMC. It is not a secure hash.

template Hash(rounds) {
    signal input left;
    signal input right;
    signal output out;
    signal square[rounds];
    signal fourth[rounds];
    signal fifth[rounds];
    var state = left;
    for (var r = 0; r < rounds; r++) {
        var base = state + right + (r + 1) * 11400714819323198485;
        square[r] <== base * base;
        fourth[r] <== square[r] * square[r];
        fifth[r] <== fourth[r] * base;
        state = fifth[r];
    }
    out <== state + left + right;
}

template Order() {
    signal input in[2];
    signal input swap;
    signal output out[2];
    signal shift;
    swap * (swap - 1) === 0;
    shift <== swap * (in[1] - in[0]);
    out[0] <== in[0] + shift;
    out[1] <== in[1] - shift;
}

// x holds the leaf and then its siblings.
template Main(n) {
    signal input x[n + 1];
    signal input y[n];
    signal output out;
    component order[n];
    component hash[n];
    var node = x[0];
    for (var i = 0; i < n; i++) {
        order[i] = Order();
        order[i].in[0] <== node;
        order[i].in[1] <== x[i + 1];
        order[i].swap <== y[i];
        hash[i] = Hash(110);
        hash[i].left <== order[i].out[0];
        hash[i].right <== order[i].out[1];
        node = hash[i].out;
    }
    out <== node;
}
