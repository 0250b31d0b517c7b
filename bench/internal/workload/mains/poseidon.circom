pragma circom 2.1.6;

include "circomlib/circuits/poseidon.circom";

template Chain(n) {
    signal input in[n + 1];
    signal output out;
    component hash[n];
    var digest = in[0];
    for (var i = 0; i < n; i++) {
        hash[i] = Poseidon(2);
        hash[i].inputs[0] <== digest;
        hash[i].inputs[1] <== in[i + 1];
        digest = hash[i].out;
    }
    out <== digest;
}

component main {public [in]} = Chain(SIZE);
