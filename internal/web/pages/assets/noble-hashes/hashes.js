// @ts-nocheck
/*! @noble/hashes 2.5.1, MIT License, (c) Paul Miller. Generated: see README.md and LICENSE in this folder. */
var z=e=>e/2**32|0,J=e=>e>>>0;function P(e,t,n,s){let o=z(n),i=J(n);e.setUint32(t,s?i:o,s),e.setUint32(t+4,s?o:i,s)}function R(e){return e instanceof Uint8Array||ArrayBuffer.isView(e)&&e.constructor.name==="Uint8Array"&&"BYTES_PER_ELEMENT"in e&&e.BYTES_PER_ELEMENT===1}var g=e=>e?
`"${e}" `:"";function y(e,t=""){if(typeof e!="number")throw new TypeError(g(t)+"expected number, got "+typeof e);if(!Number.isSafeInteger(e)||e<0)throw new RangeError(g(t)+"\
expected integer >= 0, got "+e);return e}function L(e,t="outputLen"){if(y(e,t),e>=2**29)throw new RangeError(g(t)+"expected fewer than 2^29 bytes");return e}function $(e,t=""){
if(typeof e!="boolean")throw new TypeError(g(t)+"expected boolean, got type="+typeof e);return e}function A(e,t,n=""){if(R(e)&&(t===void 0||e.length===t))return e;
t!==void 0&&y(t,"length");let s=R(e),o=t!==void 0?` of length ${t}`:"",i=s?`length=${e.length}`:`type=${typeof e}`,c=g(n)+"expected Uint8Array"+o+", got "+i;throw s?
new RangeError(c):new TypeError(c)}function N(e){if(typeof e!="function"||typeof e.create!="function")throw new TypeError("expected hash wrapped by utils.createHasher");if(Object.prototype.hasOwnProperty.
call(e,"tupleMode")&&e.tupleMode)throw new TypeError("expected a byte-stream hash");if(y(e.outputLen),y(e.blockLen),e.outputLen<1||e.blockLen<1)throw new Error(
"hash blockLen / outputLen must be >= 1")}function b(e,t=!0){if(t!==!0&&t!==!1)throw new TypeError('"checkFinished" expected boolean, got type='+typeof t);if(e.destroyed)throw new Error("hash was destro\
yed");if(t&&e.finished)throw new Error("digest() was already called")}function H(e,t){A(e,void 0,"output");let n=t.outputLen;if(!(e.length>=n))throw new RangeError(
'"output" expected length >= '+n)}function O(...e){for(let t=0;t<e.length;t++)e[t].fill(0)}function T(e){return new DataView(e.buffer,e.byteOffset,e.byteLength)}function F(e,t){try{return L(e.outputLen),e.update(t).digest()}catch(n){throw e.destroy(),n}}function C(e){let t;try{return t=new Uint8Array(L(e.outputLen)),e.digestInto(
t),t}catch(n){throw t&&O(t),e.destroy(),n}}function D(e,t,n,s=!1){let o=Uint8Array.prototype,i=Object.getPrototypeOf,c=ArrayBuffer.isView,r=Object.prototype.hasOwnProperty,
a=Object.getOwnPropertyDescriptor(i(o),Symbol.toStringTag).get;return Object.freeze(Object.assign((f,h)=>s&&h!==void 0||!c(f)||i(f)!==o||a.call(f)!=="Uint8Array"||
r.call(f,"length")||r.call(f,"buffer")||r.call(f,"byteOffset")||r.call(f,"byteLength")||f.length>t?e(f,h):n(f,f.length),e))}function q(e,t,n){let s=t(void 0);return e.
outputLen=s.outputLen,e.blockLen=s.blockLen,e.canXOF=s.canXOF,e.create=o=>t(o),n&&Object.assign(e,n),Object.freeze(e)}function X(e,t){return q((s,o)=>{let i=e(o);
try{return i.update(s).digest()}catch(c){throw i.destroy(),c}},e,t)}var G=e=>({oid:Uint8Array.from([6,9,96,134,72,1,101,3,4,2,e])});var E=class{blockLen;outputLen;canXOF=!1;padOffset;isLE;buffer;view;finished=!1;length=0;pos=0;destroyed=!1;constructor(t,n,s,o){y(t,"blockLen"),y(n,"outputLen"),
y(s,"padOffset"),$(o,"isLE"),this.blockLen=t,this.outputLen=n,this.padOffset=s,this.isLE=o,this.buffer=new Uint8Array(t),this.view=T(this.buffer)}update(t){b(this),
A(t);let{view:n,buffer:s,blockLen:o}=this,i=t.length,c=!1;for(let r=0;r<i;){let a=Math.min(o-this.pos,i-r);if(a===o){if(i-r<2*o&&t.byteLength-r>=o){s.set(i===o?
t:t.subarray(r,r+o)),this.process(n,0),s.fill(0),r+=o,c=!0;continue}let u=T(t);for(;o<=i-r;r+=o)this.process(u,r);c=!0;continue}s.set(r===0&&a===i?t:t.subarray(
r,r+a),this.pos),this.pos+=a,r+=a,this.pos===o&&(this.process(n,0),this.pos=0,c=!0)}return this.length+=t.length,c&&this.roundClean(),this}digestInto(t){b(this),
H(t,this),this.finished=!0;let{buffer:n,view:s,blockLen:o,isLE:i}=this,{pos:c}=this;n[c++]=128,n.fill(0,c),this.padOffset>o-c&&(this.process(s,0),n.fill(0)),P(s,
o-8,this.length*8,i),this.process(s,0),this.roundClean();let r=this.outputLen,a=r/4,u=this.get();if(r%4||a>u.length)throw new Error("invalid outputLen");for(let f=0,
h=0;f<a;f++,h+=4){let l=u[f];i?(t[h]=l,t[h+1]=l>>>8,t[h+2]=l>>>16,t[h+3]=l>>>24):(t[h]=l>>>24,t[h+1]=l>>>16,t[h+2]=l>>>8,t[h+3]=l)}}digest(){let{buffer:t,outputLen:n}=this;
this.digestInto(t);let s=t.slice(0,n);return this.destroy(),s}_cloneIntoMeta(t){let{buffer:n,length:s,finished:o,destroyed:i,pos:c}=this;return t.destroyed=i,t.
finished=o,t.length=s,t.pos=c,c&&t.buffer.set(n),t}clone(){return this._cloneInto()}};function j(e,t,n){let s=0;for(let o=2,i=0;i<e.length;o++){let c=2;for(;o%c;)
c++;if(c===o){let r=t(o)%1*4294967296|0;e[i++]=r,s=(s<<5)-s+r|0}}if(s!==n)throw new Error("invalid SHA2 constants");return e}var B=j(new Uint32Array(8),Math.sqrt,
-1516613119);var K=j(new Int32Array(64),Math.cbrt,-366505483),I=new Int32Array(new ArrayBuffer(64)),k=!1;function Q(e,t,n){e[t]=n>>>24,e[t+1]=n>>>16,e[t+2]=n>>>8,e[t+3]=n}var Z=new Int32Array(
8);function Y(e,t){let n=e[0],s=e[1],o=e[2],i=e[3],c=e[4],r=e[5],a=e[6],u=e[7],f=0,h=0;for(let l=0;l<64;l+=2){let p=l&15,m=t[p];if(l>=16){let d=t[p+1&15],x=t[p+
14&15];m=(m+((d>>>7|d<<25)^(d>>>18|d<<14)^d>>>3)|0)+(t[p+9&15]+((x>>>17|x<<15)^(x>>>19|x<<13)^x>>>10)|0)|0,t[p]=m}f=((u+K[l]|0)+m|0)+(a^c&(r^a))|0,f=f+((c>>>6|c<<
26)^(c>>>11|c<<21)^(c>>>25|c<<7))|0,h=((n>>>2|n<<30)^(n>>>13|n<<19)^(n>>>22|n<<10))+(n&s^o&(n^s))|0,u=a,a=r,r=c,c=i+f|0,i=o,o=s,s=n,n=f+h|0;let w=l+1&15,_=t[w];
if(l>=16){let d=t[w+1&15],x=t[w+14&15];_=(_+((d>>>7|d<<25)^(d>>>18|d<<14)^d>>>3)|0)+(t[w+9&15]+((x>>>17|x<<15)^(x>>>19|x<<13)^x>>>10)|0)|0,t[w]=_}f=((u+K[l+1]|0)+
_|0)+(a^c&(r^a))|0,f=f+((c>>>6|c<<26)^(c>>>11|c<<21)^(c>>>25|c<<7))|0,h=((n>>>2|n<<30)^(n>>>13|n<<19)^(n>>>22|n<<10))+(n&s^o&(n^s))|0,u=a,a=r,r=c,c=i+f|0,i=o,o=
s,s=n,n=f+h|0}e[0]=n+e[0]|0,e[1]=s+e[1]|0,e[2]=o+e[2]|0,e[3]=i+e[3]|0,e[4]=c+e[4]|0,e[5]=r+e[5]|0,e[6]=a+e[6]|0,e[7]=u+e[7]|0}function v(e,t,n,s,o,i){i.set(n);for(let r=0;;r+=
64){let a=Math.min(64,Math.max(0,t-r)),u=0;for(;u+4<=a;u+=4){let p=r+u;o[u>>>2]=e[p]<<24|e[p+1]<<16|e[p+2]<<8|e[p+3]}for(let p=u>>>2;p<16;p++)o[p]=0;let f=0,h=24;
for(;u<a;u++,h-=8)f|=e[r+u]<<h;t>=r&&a<64&&(o[u>>>2]=f|128<<h);let l=t-r<56;if(l&&(o[15]=t*8),Y(i,o),l)break}let c=new Uint8Array(s);for(let r=0;r<s;r+=4)Q(c,r,
i[r>>>2]);return c}function S(e,t,n,s){let o=!k,i=o?I:new Int32Array(16),c=o?Z:new Int32Array(8);o&&(k=!0);try{return v(e,t,n,s,i,c)}finally{for(let r=0;r<16;r++)
i[r]=0;for(let r=0;r<8;r++)c[r]=0;o&&(k=!1)}}function W(e,t){let n=e.outputLen;return D(e,119,(s,o)=>S(s,o,t,n))}var V=class extends E{S;constructor(t,n){super(
64,t,8,!1);let s=new Int32Array(8);s.set(n),this.S=s}get(){return this.S}_cloneInto(t){return(t||=new this.constructor).S.set(this.S),this._cloneIntoMeta(t)}process(t,n){
for(let s=0;s<16;s++,n+=4)I[s]=t.getInt32(n,!1);Y(this.S,I)}roundClean(){for(let t=0;t<16;t++)I[t]=0}destroy(){this.destroyed=!0,this.buffer.fill(0);for(let t=0;t<
8;t++)this.S[t]=0}},M=class extends V{constructor(){super(32,B)}};var tt=W(X(()=>new M,G(1)),B);var U=class{oHash;iHash;blockLen;outputLen;canXOF=!1;finished=!1;destroyed=!1;constructor(t,n){if(N(t),A(n,void 0,"key"),this.iHash=t.create(),typeof this.iHash.
update!="function")throw new Error("expected Hash instance");this.blockLen=this.iHash.blockLen,this.outputLen=this.iHash.outputLen;let s=this.blockLen,o=new Uint8Array(
s),i,c;try{if(n.length>s){let r=t.create();try{i=new Uint8Array(L(r.outputLen)),r.update(n).digestInto(i)}finally{r.destroy()}}o.set(i??n);for(let r=0;r<o.length;r++)
o[r]^=54;this.iHash.update(o),this.oHash=c=t.create();for(let r=0;r<o.length;r++)o[r]^=106;c.update(o)}catch(r){throw this.iHash.destroy(),c?.destroy(),r}finally{
O(o),i&&O(i)}}update(t){return b(this),this.iHash.update(t),this}digestInto(t){b(this),H(t,this),this.finished=!0;let n=t.subarray(0,this.outputLen);this.iHash.
digestInto(n),this.oHash.update(n),this.oHash.digestInto(n),this.destroy()}digest(){return b(this),C(this)}_cloneInto(t){let n=t;t||=Object.create(Object.getPrototypeOf(
this),{});let{oHash:s,iHash:o,finished:i,destroyed:c,blockLen:r,outputLen:a,canXOF:u}=this;return t=t,t.finished=i,t.destroyed=c,t.blockLen=r,t.outputLen=a,t.canXOF=
u,t.oHash=s._cloneInto(n?.oHash),t.iHash=o._cloneInto(n?.iHash),t}clone(){return this._cloneInto()}destroy(){this.destroyed=!0,this.oHash.destroy(),this.iHash.destroy()}},
et=(()=>{let e=((t,n,s)=>F(new U(t,n),s));return e.create=(t,n)=>new U(t,n),e})();export{et as hmac,tt as sha256};
