export default () => ({
    /** @param {[string, object][]} entries */
    toMap: (entries) => new Map(entries),
});
