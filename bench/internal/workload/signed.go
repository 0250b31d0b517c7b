package workload

// This file makes the inputs of the circuits that check an RSA signature.

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding"
	"encoding/base64"
	"encoding/binary"
	"math/big"
	"strings"
)

// sign returns the signature of a message and the modulus that checks it, as limbs. The key is new on every run,
// since Go makes no RSA key from a seed.
func sign(digest [sha256.Size]byte) (signature, modulus []*big.Int, _ error) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return nil, nil, err
	}
	signed, err := rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest[:])
	return rsaLimbs(signed), rsaLimbs(key.N.Bytes()), err
}

// rsaLimbs splits a big-endian number into 17 pieces of 121 bits, from the lowest.
func rsaLimbs(number []byte) []*big.Int {
	base := new(big.Int).Lsh(big.NewInt(1), 121)
	rest := new(big.Int).SetBytes(number)
	limbs := make([]*big.Int, 17)
	for i := range limbs {
		rest, limbs[i] = rest.DivMod(rest, base, new(big.Int))
	}
	return limbs
}

func rsaInputs(random) (inputs, error) {
	digest := sha256.Sum256([]byte("message"))
	signature, modulus, err := sign(digest)
	return inputs{"message": rsaLimbs(digest[:]), "signature": signature, "modulus": modulus}, err
}

// emailInputs signs a message as DKIM does: the header holds the hash of the body. Both nearly fill their room.
func emailInputs(random) (inputs, error) {
	const headerRoom, bodyRoom = 640, 768 // as in mains/email.circom
	body := strings.Repeat("One more line of the message.\r\n", 24)
	bodyDigest := sha256.Sum256([]byte(body))
	beforeHash := "from:sender@example.com\r\nto:recipient@example.com\r\n" +
		"subject:" + strings.Repeat("A long subject. ", 24) + "\r\n" +
		"dkim-signature:v=1; a=rsa-sha256; d=example.com; s=key; h=from:to:subject; bh="
	header := beforeHash + base64.StdEncoding.EncodeToString(bodyDigest[:]) + "; b="

	signature, modulus, err := sign(sha256.Sum256([]byte(header)))
	if err != nil {
		return nil, err
	}
	initialState, err := initialHashState()
	paddedHeader, paddedBody := padForSHA256(header), padForSHA256(body)
	return inputs{
		"emailHeader":       bytesIn(paddedHeader, headerRoom),
		"emailHeaderLength": small(int64(len(paddedHeader))),
		"pubkey":            modulus,
		"signature":         signature,
		"bodyHashIndex":     small(int64(len(beforeHash))),
		"precomputedSHA":    bytesIn(initialState, sha256.Size),
		"emailBody":         bytesIn(paddedBody, bodyRoom),
		"emailBodyLength":   small(int64(len(paddedBody))),
	}, err
}

// initialHashState returns the state of SHA-256 before any block. Starting there, the circuit hashes all the body.
func initialHashState() ([]byte, error) {
	const magicSize = 4
	saved, err := sha256.New().(encoding.BinaryMarshaler).MarshalBinary()
	if err != nil {
		return nil, err
	}
	return saved[magicSize:][:sha256.Size], nil
}

// padForSHA256 appends a 1 bit, zeros, and the length in bits, so that the blocks are full.
func padForSHA256(message string) []byte {
	const lengthSize = 8
	padded := append([]byte(message), 0x80)
	for (len(padded)+lengthSize)%sha256.BlockSize != 0 {
		padded = append(padded, 0)
	}
	return binary.BigEndian.AppendUint64(padded, 8*uint64(len(message)))
}

// bytesIn returns one number for each byte, and then zeros up to room.
func bytesIn(data []byte, room int) []*big.Int {
	values := make([]int64, room)
	for i, b := range data {
		values[i] = int64(b)
	}
	return small(values...)
}
